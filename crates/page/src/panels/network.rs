//! The network diagram. The picture is one canvas, and a button lies over each unit.

use std::rc::Rc;

use downhill_common::{WeightNames, format, limits};
use downhill_core::{Connection, Numbering};
use downhill_document::{Setting, Value};
use downhill_plots::Rect;
use downhill_views::network;
use downhill_views::network::NetworkData;
use downhill_views::network::chart::{NetworkGeometry, Spot};
use downhill_worker::Picture;
use sycamore::prelude::*;
use web_sys::MouseEvent;

use super::{Parts, inspector};
use crate::reactive::{live, selector};
use crate::state::App;
use crate::widgets::{Chart, only_if, placed, stepper};

#[derive(Clone, Copy)]
struct Diagram {
    app: App,
    chart: Chart,
    geometry: ReadSignal<Rc<NetworkGeometry>>,
    numbering: ReadSignal<Option<Numbering>>,
    /// The unit under the pointer or with the focus.
    visited: Signal<Option<Spot>>,
    is_editing: Signal<bool>,
}

fn data(shown: &Picture) -> Option<&NetworkData> {
    shown.snapshot.views.network.as_ref()
}

#[inline(never)]
pub fn panel(app: App) -> Parts {
    let chart = Chart::new(app);
    let geometry = selector(move || {
        let (shown, area) = (app.shown.get_clone(), chart.area.get());
        Rc::new(shown.as_deref().and_then(data).map_or_default(|data| NetworkGeometry::new(area, data)))
    });
    let numbering = app.observe(|shown| Some(Numbering::new(&shown.doc.run.architecture())));
    let diagram = Diagram {
        app,
        chart,
        geometry,
        numbering,
        visited: create_signal(None),
        is_editing: create_signal(false),
    };
    let outline = app.describe(|shown| {
        let architecture = shown.doc.run.architecture();
        let dead: usize = data(shown)?.columns.iter().map(|column| column.dead).sum();
        let dead =
            if dead > 0 { format!("{} · ", format::counted(dead, "dead unit")) } else { String::new() };
        Some(format!(
            "{} · {dead}{}",
            Numbering::new(&architecture).outline(),
            Numbering::new(&architecture).parameters()
        ))
    });
    let head = view! {
    span(class="subtitle") { (outline) }
    };
    let diagram = diagram.view(outline);
    let body = view! {
        (diagram)
        span(class="key weight-key wide-only") {
            span(class="wedge negative") { "negative" }
            span(class="wedge") { "positive" }
            span(class="marker small", style="--mark: var(--pos)") { "bias" }
        }
    };
    Parts { head, body }
}

impl Diagram {
    fn view(self, summary: ReadSignal<String>) -> View {
        let Self { app, chart, geometry, visited, .. } = self;
        let pointed = selector(move || geometry.get_clone().weight_at(chart.pointer.get()?));
        let lit = selector(move || pointed.get().or(visited.get()).or_else(|| self.selected()));
        let canvas = chart.view(summary, move |sketch| {
            if let Some(data) = app.shown.get_clone().as_deref().and_then(data) {
                network::chart::draw(
                    sketch,
                    data,
                    lit.get(),
                    &lit.get().and_then(|spot| self.name(spot)).unwrap_or_default(),
                );
            }
        });
        let on_click =
            move |event: MouseEvent| self.select(geometry.get_clone().weight_at(chart.locate(&event)));
        let (headings, buttons) = (self.headings(), live(move || self.buttons()));
        let (enlarged, editor) = (self.enlarged(), inspector::inspector(app, self.is_editing));
        let is_right = move || {
            self.selected()
                .is_some_and(|spot| 2 * spot.column >= geometry.with(|geometry| geometry.tiles.len()))
        };
        view! {
            div(class="columns", data-tight=geometry.with(|geometry| geometry.spacing < 128.0).to_string()) {
                (headings)
            }
            div(class="overlaid", data-side=if is_right() { "left" } else { "right" }) {
                div(class="fill", data-points=pointed.get().is_some().to_string(), on:click=on_click) {
                    (canvas)
                }
                (buttons)
                (enlarged)
                (editor)
            }
        }
    }

    fn name(self, Spot { column, row, input }: Spot) -> Option<String> {
        let (numbering, connection) = (
            self.numbering.get_clone()?,
            Connection { layer: column.checked_sub(1)?, unit: row, input: input? },
        );
        numbering.index(connection)?;
        Some(if numbering.is_convolved && connection.layer == 1 {
            "mean".into()
        } else {
            format!("$w_{{{}}}$", numbering.subscript(connection))
        })
    }

    fn selected(self) -> Option<Spot> {
        let setup = self.app.setup.get_clone();
        let (layer, row) = self.numbering.get_clone()?.locate(setup.view.selected.unit as usize)?;
        Some(Spot { column: layer + 1, row, input: Some(setup.view.selected.input as usize) })
    }

    fn select(self, spot: Option<Spot>) {
        let numbering = self.numbering.get_clone_untracked();
        let unit = spot
            .zip(numbering)
            .and_then(|(spot, numbering)| Some(numbering.number(spot.column.checked_sub(1)?, spot.row)));
        let input = spot.and_then(|spot| spot.input).unwrap_or(1);
        self.app.adjust(|doc| {
            (doc.view.selected.unit, doc.view.selected.input) = (unit.unwrap_or(0) as u32, input as u32)
        });
        self.is_editing.set(unit.is_some());
    }

    /// Over each column, its name or the stepper for its width.
    fn headings(self) -> View {
        let count = selector(move || {
            self.numbering.with(|n| n.as_ref().map(|n| (n.layers.len() + 1, n.is_convolved)))
        });
        let headings = move || {
            let Some((columns, is_convolved)) = count.get() else { return Vec::new() };
            let heading = |column: usize| {
                let contents = match column.checked_sub(1 + usize::from(is_convolved)) {
                    _ if column == 0 => "Features".into(),
                    _ if column + 1 == columns => "Output".into(),
                    None => "Filters".into(),
                    Some(layer) => self.width_stepper(layer),
                };
                let centre = move || {
                    self.geometry
                        .with(|geometry| Some(geometry.tiles.get(column)?.first()?.centre().0))
                        .unwrap_or(0.0)
                };
                view! { div(style=format!("--centre: {}px", centre())) { (contents) } }
            };
            untrack(|| (0..columns).map(heading).collect::<Vec<View>>())
        };
        live(headings)
    }

    fn width_stepper(self, layer: usize) -> View {
        let app = self.app;
        let units = app.watch(move |doc| doc.run.hidden.0.get(layer).copied().unwrap_or(1));
        let suffix = live(move || if units.get() == 1 { "unit" } else { "units" });
        let suffix = view! { span { (suffix) } };
        let is_hidden = app.watch(|doc| doc.hides(Setting::Hidden));
        let stepper = stepper(
            format!("Units in layer {}", layer + 1),
            (1, limits::UNITS as u32),
            units,
            suffix,
            move |text| {
                app.with_count("units", text, (1, limits::UNITS), |units| {
                    let mut widths = app.current().run.hidden.clone();
                    if let Some(width) = widths.0.get_mut(layer) {
                        *width = units;
                        app.edit(Setting::Hidden, &widths.write());
                    }
                });
            },
        );
        let count = selector(move || format::counted(units.get() as usize, "unit"));
        vec![only_if(move || !is_hidden.get(), stepper), only_if(move || is_hidden.get(), count.into())]
            .into()
    }

    fn buttons(self) -> Vec<View> {
        let (geometry, Some(numbering)) = (self.geometry.get_clone(), self.numbering.get_clone()) else {
            return Vec::new();
        };
        let button = |column: usize, row: usize, tile: Rect| {
            let (spot, style) = (Spot { column, row, input: None }, placed(tile));
            let name = match column.checked_sub(1).filter(|&layer| layer < numbering.layers.len()) {
                None => format!("Input {}", row + 1),
                Some(layer) => format!("Unit {}", numbering.number(layer, row)),
            };
            let (visit, leave) = (move || self.visited.set(Some(spot)), move || self.visited.set(None));
            view! {
                button(class="hotspot", style=style, aria-label=name,
                    on:click=move |_| self.select(Some(spot)),
                    on:pointerenter=move |_| visit(), on:pointerleave=move |_| leave(),
                    on:focus=move |_| visit(), on:blur=move |_| leave())
            }
        };
        let columns = geometry.tiles.iter().enumerate();
        columns
            .flat_map(|(column, tiles)| tiles.iter().enumerate().map(move |(row, &tile)| (column, row, tile)))
            .map(|(c, r, t)| button(c, r, t))
            .collect()
    }

    /// The visited unit's heat map, large, beside it.
    fn enlarged(self) -> View {
        const SIDE: f64 = 168.0;
        let place = selector(move || {
            let (spot, area) =
                (self.visited.get().filter(|_| !self.is_editing.get())?, self.chart.area.get());
            let tile = *self.geometry.get_clone().tiles.get(spot.column)?.get(spot.row)?;
            let left = if tile.right + SIDE + 12.0 < area.right {
                tile.right + 12.0
            } else {
                tile.left - SIDE - 12.0
            };
            Some(Rect::new(left, (tile.centre().1 - SIDE / 2.0).min(area.bottom - SIDE).max(0.0), SIDE, SIDE))
        });
        let map = Chart::new(self.app).unlabelled(move |sketch| {
            let (shown, spot) = (self.app.shown.get_clone(), self.visited.get());
            let unit = shown
                .as_deref()
                .and_then(data)
                .zip(spot)
                .and_then(|(data, spot)| data.columns.get(spot.column)?.units.get(spot.row));
            if let Some(unit) = unit {
                network::chart::enlarged(sketch, unit);
            }
        });
        view! {
            div(class="card enlarged", hidden=place.get().is_none(), style=place.get().map(placed)) { (map) }
        }
    }
}
