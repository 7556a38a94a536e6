//! A chart that fills its box, and redraws when its size, the theme or anything that it reads changes.

use std::rc::Rc;

use downhill_common::deferred;
use downhill_plots::{Palette, Point, Rect, Sketch};
use downhill_views::Panel;
use downhill_worker::Picture;
use sycamore::prelude::*;
use wasm_bindgen::prelude::*;
use web_sys::{Element, HtmlCanvasElement, MouseEvent, PointerEvent, ResizeObserver};

use super::canvas::{paint, shapes};
use crate::reactive::{effect, fixed};
use crate::state::App;
use crate::tracing::{TRACE, answer};

/// Each layer has its own canvas, so that what seldom changes is seldom redrawn.
pub type Layer = Box<dyn Fn(&mut Sketch)>;

/// The style that lays an element over a part of a chart.
pub fn placed(rect: Rect) -> String {
    let (width, height) = (rect.width(), rect.height());
    format!("left: {}px; top: {}px; width: {width}px; height: {height}px", rect.left, rect.top)
}

#[derive(Clone, Copy)]
pub struct Chart {
    app: App,
    node: NodeRef,
    pub area: Signal<Rect>,
    pub pointer: Signal<Option<Point>>,
}

impl Chart {
    pub fn new(app: App) -> Self {
        Self {
            app,
            node: create_node_ref(),
            area: create_signal(Rect::default()),
            pointer: create_signal(None),
        }
    }

    fn element(self) -> Element {
        self.node.get().unchecked_into()
    }

    /// Where on the chart an event happened.
    pub fn locate(self, event: &MouseEvent) -> Point {
        let bounds = self.element().get_bounding_client_rect();
        let scale = self.area.get_untracked().width() / bounds.width();
        (
            scale * (f64::from(event.client_x()) - bounds.left()),
            scale * (f64::from(event.client_y()) - bounds.top()),
        )
    }

    /// A chart of one layer. `summary` says in words what it shows.
    pub fn view(self, summary: ReadSignal<String>, draw: impl Fn(&mut Sketch) + 'static) -> View {
        self.layered(summary, vec![Box::new(draw)])
    }

    /// One whose meaning is given by the words or the control around it.
    pub fn unlabelled(self, draw: impl Fn(&mut Sketch) + 'static) -> View {
        self.view(fixed(String::new()), draw)
    }

    /// One that draws the run on screen.
    pub fn of_run(self, summary: ReadSignal<String>, draw: impl Fn(&mut Sketch, &Picture) + 'static) -> View {
        self.layered(summary, vec![self.app.layer(draw)])
    }

    /// One that draws a panel's view of the run on screen.
    pub fn of_view(self, summary: ReadSignal<String>, panel: Panel) -> View {
        self.of_run(summary, move |sketch, picture| {
            picture.snapshot.views.draw(sketch, panel, &picture.doc.view.options, &picture.shown())
        })
    }

    #[inline(never)]
    pub fn layered(self, summary: ReadSignal<String>, layers: Vec<Layer>) -> View {
        let layers: Rc<[Layer]> = layers.into();
        let canvases: Vec<View> = (0..layers.len()).map(|layer| self.canvas(layers.clone(), layer)).collect();
        let (node, point) =
            (self.node, move |event: PointerEvent| self.pointer.set(Some(self.locate(&event))));
        let chart = view! {
            div(class="chart", r#ref=node,
                role=summary.with(|summary| (!summary.is_empty()).then_some("img")),
                aria-label=summary.with(|summary| (!summary.is_empty()).then(|| summary.clone())),
                on:pointermove=point, on:pointerdown=point,
                on:pointerleave=move |_| self.pointer.set(None)) { (canvases) }
        };
        self.follow_size();
        answer(&self.element(), TRACE, move |()| {
            let (area, draw) =
                (self.area.get(), |sketch: &mut Sketch| layers.iter().for_each(|draw| draw(sketch)));
            let shapes =
                deferred!(author: fn(Palette, f64, f64, &dyn Fn(&mut Sketch)) -> String = shapes).get();
            shapes.map_or_default(|shapes| {
                shapes(self.app.palette.get(), area.width(), area.height(), &self.app.in_symbols(draw))
            })
        });
        chart
    }

    fn canvas(self, layers: Rc<[Layer]>, layer: usize) -> View {
        let node = create_node_ref();
        let view = view! { canvas(r#ref=node) };
        let canvas: HtmlCanvasElement = node.get().unchecked_into();
        effect(move || {
            let area = self.area.get();
            if area.width().min(area.height()) >= 1.0 {
                paint(
                    &canvas,
                    area,
                    self.app.pixel_ratio.get(),
                    self.app.palette.get(),
                    &self.app.in_symbols(&layers[layer]),
                );
            }
        });
        view
    }

    fn follow_size(self) {
        let (element, scope) = (self.element(), use_current_scope());
        let on_resize = Closure::<dyn Fn()>::new(move || {
            let (width, height) = (self.element().client_width(), self.element().client_height());
            scope.run_in(|| self.area.set(Rect::new(0.0, 0.0, width.into(), height.into())));
        });
        if let Ok(observer) = ResizeObserver::new(on_resize.as_ref().unchecked_ref()) {
            observer.observe(&element);
            on_cleanup(move || {
                observer.disconnect();
                drop(on_resize);
            });
        }
    }
}

impl App {
    /// Draws in the page's notation.
    pub fn in_symbols(self, draw: impl Fn(&mut Sketch)) -> impl Fn(&mut Sketch) {
        move |sketch| {
            sketch.symbols = self.symbols.get_clone();
            draw(sketch);
        }
    }
    /// A layer that draws the run on screen, once there is one.
    pub fn layer(self, draw: impl Fn(&mut Sketch, &Picture) + 'static) -> Layer {
        Box::new(move |sketch| {
            if let Some(shown) = self.shown.get_clone() {
                draw(sketch, &shown);
            }
        })
    }
}
