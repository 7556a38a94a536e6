//! The error over two weights: a 3-D surface that can be turned, and a contour plot whose start can be dragged.

use std::rc::Rc;

use downhill_common::{WeightNames, format};
use downhill_core::Numbering;
use downhill_document::Setting;
use downhill_plots::{Point, Sketch};
use downhill_views::Camera;
use downhill_views::surface::{SurfaceData, Terrain, contours, relief};
use downhill_worker::Picture;
use sycamore::prelude::*;
use wasm_bindgen::JsCast;
use web_sys::{Element, KeyboardEvent, PointerEvent};

use super::Parts;
use crate::browser::{arrow, capture, listen};
use crate::reactive::{derived, live, selector};
use crate::state::App;
use crate::widgets::{Chart, Icon, Layer, Options, icon_button, maths, menu};

/// A menu of a large network's weights lists this many from each end. A link can name any.
const LISTED: usize = 200;

fn data(shown: &Picture) -> Option<&SurfaceData> {
    shown.snapshot.views.surface.as_ref()
}

/// Reports drags and arrow keys on an element, as movements in pixels since they began. `begin` notes
/// what is to be moved.
#[inline(never)]
fn on_moves(chart: Chart, node: NodeRef, begin: Rc<dyn Fn() -> Point>, moved: Rc<dyn Fn(Point, Point)>) {
    let (element, grip): (Element, _) = (node.get().unchecked_into(), create_signal(None));
    let (begin_drag, dragged) = (begin.clone(), moved.clone());
    listen(&element, "pointerdown", move |event: PointerEvent| {
        capture(&event);
        grip.set(Some((chart.locate(&event), begin_drag())));
    });
    listen(&element, "lostpointercapture", move |_: PointerEvent| grip.set(None));
    listen(&element, "pointermove", move |event: PointerEvent| {
        if let (Some((from, before)), to) = (grip.get(), chart.locate(&event)) {
            dragged(before, (to.0 - from.0, to.1 - from.1));
        }
    });
    listen(&element, "keydown", move |event: KeyboardEvent| {
        let Some((right, down)) = arrow(&event.key()) else { return };
        event.prevent_default();
        event.stop_propagation();
        moved(begin(), (10.0 * right, 10.0 * down));
    });
}

fn summary(app: App) -> ReadSignal<String> {
    app.describe(|shown| {
        let SurfaceData { terrain, now, loss, gradient, .. } = data(shown)?;
        let pair = |(x, y): Point| format!("({}, {})", format::reading(x), format::reading(y));
        let lowest = terrain.lowest.map(|at| format!(" The lowest point in view is {}.", pair(at)));
        Some(format!(
            "{} over two weights. At {} the error is {} and its gradient is {}.{}",
            if terrain.is_slice { "A slice of the error" } else { "The error" },
            pair(*now),
            format::reading(*loss),
            pair(*gradient),
            lowest.unwrap_or_default()
        ))
    })
}

/// A layer that draws the runs on a terrain.
fn runs_layer(
    app: App,
    terrain: ReadSignal<Option<Rc<Terrain>>>,
    draw: impl Fn(&mut Sketch, &Terrain, &SurfaceData, &Picture) + 'static,
) -> Layer {
    // Not `App::layer`: the terrain must be read even before there is a run. See [`crate::reactive`].
    Box::new(move |sketch| {
        if let (Some(terrain), Some(shown)) = (terrain.get_clone(), app.shown.get_clone())
            && let Some(data) = data(&shown)
        {
            draw(sketch, &terrain, data, &shown);
        }
    })
}

#[inline(never)]
pub fn relief_panel(app: App) -> Parts {
    let terrain = app.observe(|shown| Some(data(shown)?.terrain.clone()));
    // The angle is read from the document and not from a snapshot, so turning never waits for the worker.
    let camera = app.watch(|doc| Camera { turn: doc.camera.turn, tilt: doc.camera.tilt });
    let ground: Layer = Box::new(move |sketch| {
        if let Some(terrain) = terrain.get_clone() {
            relief::ground(sketch, &terrain, camera.get());
        }
    });
    let runs = runs_layer(app, terrain, move |sketch, terrain, data, shown| {
        relief::runs(sketch, terrain, camera.get(), data, &shown.snapshot.summary.compared);
    });
    let (chart, node) = (Chart::new(app), create_node_ref());
    let (canvas, choice) = (chart.layered(summary(app), vec![ground, runs]), slice_choice(app));
    let body = view! {
        div(class="overlaid") {
            (canvas)
            div(class="fill turntable", r#ref=node, tabindex="0", role="application", data-drags="",
                aria-label="Turn the surface with the arrow keys")
        }
        (choice)
    };
    let turn = move |(turn, tilt): Point, (right, down): Point| {
        let turn = (turn - right / 2.0 + 180.0).round().rem_euclid(360.0) - 180.0;
        app.adjust(|doc| {
            (doc.camera.turn, doc.camera.tilt) = (turn, (tilt + down / 2.0).round().clamp(0.0, 90.0))
        });
    };
    on_moves(chart, node, Rc::new(move || (camera.get().turn, camera.get().tilt)), Rc::new(turn));

    let loss = app.describe(|shown| Some(format!("$E = \\num{{{}}}$", format::reading(data(shown)?.loss))));
    let loss = live(move || maths::prose(&loss.get_clone()));
    Parts {
        head: view! { span(class="subtitle") { "drag to turn" } span(class="figure equation") { (loss) } },
        body,
    }
}

#[inline(never)]
pub fn map_panel(app: App) -> Parts {
    // The terrain is framed around the start, and must not slide away under the pointer that moves it.
    let (is_gripped, latest) =
        (create_signal(false), app.observe(|shown| Some(data(shown)?.terrain.clone())));
    let mut held = None;
    let terrain = selector(move || {
        if !is_gripped.get() {
            held = latest.get_clone();
        }
        held.clone()
    });
    let ground: Layer = Box::new(move |sketch| {
        if let Some(terrain) = terrain.get_clone() {
            contours::ground(sketch, &terrain);
        }
    });
    let runs = runs_layer(app, terrain, |sketch, terrain, data, shown| {
        contours::runs(sketch, terrain, data, &shown.snapshot.summary.compared);
    });
    let (chart, node) = (Chart::new(app), create_node_ref());
    let frame = move || terrain.get_clone().map(|terrain| contours::frame(chart.area.get(), &terrain));
    let drawn_start = app.observe(|shown| Some(data(shown)?.start));
    let place = move || {
        let (frame, start) = frame().zip(drawn_start.get())?;
        let (x, y) = frame.rect.nearest(frame.pixel(start));
        Some(format!("left: {x}px; top: {y}px"))
    };
    let (canvas, choice) = (chart.layered(summary(app), vec![ground, runs]), slice_choice(app));
    let body = view! {
        div(class="overlaid") {
            (canvas)
            button(class="start-handle", r#ref=node, data-drags="", style=place(),
                aria-label="Start point: move it with the arrow keys",
                on:pointerdown=move |_| is_gripped.set(true),
                on:lostpointercapture=move |_| is_gripped.set(false))
        }
        (choice)
    };
    let move_start = move |start: Point, (right, down): Point| {
        let Some(frame) = frame() else { return };
        let (x, y) = frame.pixel(start);
        let (x, y) = frame.value(frame.rect.nearest((x + right, y + down)));
        // As many decimals as a pixel is worth, so that the link stays short.
        let fineness = 10_f64.powf((frame.x.pixel(1.0) - frame.x.pixel(0.0)).log10().ceil());
        let mut outcome = Ok(());
        app.change(|doc| {
            outcome = doc.start_from(((x * fineness).round() / fineness, (y * fineness).round() / fineness))
        });
        if let Err(refusal) = outcome {
            app.notify(vec![refusal]);
        }
    };
    let start = move || app.current().start_point(drawn_start.get().unwrap_or_default());
    on_moves(chart, node, Rc::new(start), Rc::new(move_start));

    let zoom = move |icon, name, by: f64| {
        icon_button(icon, name, move || {
            app.edit(
                Setting::Zoom,
                &format::significant(app.current().view.options.surface.zoom * by, 6).to_string(),
            )
        })
    };
    let (out, further_in) = (zoom(Icon::Minus, "Zoom out", 0.5), zoom(Icon::Plus, "Zoom in", 2.0));
    Parts {
        head: view! {
            span(class="subtitle") { "drag the start point" } span(class="figure zoom") { (out) (further_in) }
        },
        body,
    }
}

/// In a network with more than two weights, says that this is a slice, and chooses which.
#[inline(never)]
fn slice_choice(app: App) -> View {
    let network = app.watch(|doc| {
        let architecture = doc.run.architecture();
        (
            Numbering::new(&architecture),
            architecture.weight_count(),
            doc.view.options.surface.weights(&doc.run),
        )
    });
    let options = selector(move || {
        let (numbering, count, chosen) = network.get_clone();
        let listed =
            (0..count).filter(|index| *index < LISTED || index + LISTED >= count || chosen.contains(index));
        listed
            .map(|index| {
                (index.to_string(), app.symbols.with(|symbols| symbols.plain(&numbering.label(index))))
            })
            .collect::<Options>()
    });
    let choice = |axis: usize, name: &str, setting: Setting| {
        let chosen = derived(network, move |(.., chosen)| chosen[axis].to_string());
        menu(name, "plain", options, chosen, move |text| app.edit(setting, text))
    };
    let (across, along) =
        (choice(0, "First weight", Setting::Across), choice(1, "Second weight", Setting::Along));
    let rest = app.describe(|shown| {
        let sampled =
            data(shown)?.terrain.sampled.map(|rows| format!(", on {}", format::counted(rows, "example")));
        Some(format!("others as they are now{}", sampled.unwrap_or_default()))
    });
    view! {
        div(class="footing", hidden=network.with(|(_, count, _)| *count <= 2)) {
            strong { "A slice" } "over" (across) "and" (along) span(class="subtitle") { (rest) }
        }
    }
}
