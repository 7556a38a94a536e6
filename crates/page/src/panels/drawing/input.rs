//! Pointer and keyboard input for the selected drawing tool.

use downhill_common::format;
use downhill_data::Drawing;
use downhill_document::Tool;
use downhill_plots::{Frame, Point};
use downhill_views::{drawing, prediction};
use sycamore::prelude::*;

use crate::browser::arrow;
use crate::reactive::{effect, selector};
use crate::state::App;
use crate::widgets::Chart;

/// Pixels between the points of a stroke, and for a step of an arrow key.
const PITCH: f64 = 18.0;
/// How near, in pixels, a press must be to pick up a point.
const PICK_RADIUS: f64 = 22.0;

#[derive(Clone, Copy)]
pub struct DrawingInput {
    app: App,
    chart: Chart,
    pub drawing: ReadSignal<Option<Drawing>>,
    /// The keyboard's cursor, in the drawing's coordinates.
    pub cursor: Signal<Option<Point>>,
    /// The point that is being moved.
    pub held: Signal<Option<usize>>,
    /// The pixel at which the stroke in progress last acted.
    stroke: Signal<Option<Point>>,
}

fn distance(a: Point, b: Point) -> f64 {
    (a.0 - b.0).hypot(a.1 - b.1)
}

impl DrawingInput {
    pub fn new(app: App, chart: Chart) -> Self {
        let shown = app.observe(|shown| {
            Some(prediction::chart::points_of(shown.snapshot.views.result.as_ref()?)?.0.clone())
        });
        let drawing = selector(move || shown.with(|shown| app.setup.get_clone().drawing(shown.as_ref())));
        let input = Self {
            app,
            chart,
            drawing,
            cursor: create_signal(None),
            held: create_signal(None),
            stroke: create_signal(None),
        };
        effect(on(app.watch(|doc| doc.screen.tool), move || input.held.set(None)));
        input
    }

    fn surface(self) -> Option<(Drawing, Frame)> {
        let drawing = self.drawing.get_clone_untracked()?;
        let frame = drawing::frame(self.chart.area.get_untracked(), &drawing);
        Some((drawing, frame))
    }

    pub fn press(self, pixel: Point) {
        self.cursor.set(None);
        self.held.set(None);
        if self.surface().is_some_and(|(_, frame)| frame.rect.contains(pixel)) {
            // The page's own listener sets this later, too late for the first point to join the stroke's undo step.
            self.app.is_dragging.set(true);
            self.stroke.set(Some(pixel));
            self.act(pixel);
        }
    }

    pub fn drag(self, pixel: Point) {
        let Some(last) = self.stroke.get() else { return };
        match self.app.current().screen.tool {
            Tool::Move => self.carry(pixel),
            _ => {
                // A quick stroke reports few places, so those between are filled in.
                let steps = distance(last, pixel) / PITCH;
                for share in (1..=steps as u32).map(|step| f64::from(step) / steps) {
                    let at = (last.0 + share * (pixel.0 - last.0), last.1 + share * (pixel.1 - last.1));
                    self.stroke.set(Some(at));
                    self.act(at);
                }
            }
        }
    }

    pub fn release(self) {
        self.stroke.set(None);
        self.held.set(None);
    }

    /// Draws a point, erases those in reach, or takes up the nearest.
    fn act(self, pixel: Point) {
        let Some((mut drawing, frame)) = self.surface().filter(|(_, frame)| frame.rect.contains(pixel))
        else {
            return;
        };
        let (doc, before) = (self.app.current(), drawing.clone());
        let away = |&(at, _): &(Point, usize)| distance(frame.pixel(at), pixel);
        match doc.screen.tool {
            Tool::Draw => {
                if let Err(refusal) = drawing.add(drawing::reachable(&frame, pixel), doc.screen.ink as usize)
                {
                    self.app.notify(vec![refusal]);
                }
            }
            Tool::Erase => drawing.points.retain(|point| away(point) > 0.7 * PICK_RADIUS),
            _ => {
                let near =
                    drawing.points.iter().map(away).enumerate().filter(|&(_, away)| away <= PICK_RADIUS);
                self.held.set(near.min_by(|a, b| a.1.total_cmp(&b.1)).map(|(index, _)| index));
            }
        }
        if drawing != before {
            self.app.change(|doc| doc.take_drawing(&drawing));
        }
    }

    fn carry(self, pixel: Point) {
        if let (Some(index), Some((mut drawing, frame))) = (self.held.get(), self.surface()) {
            drawing.move_point(index, drawing::reachable(&frame, pixel));
            self.app.change(|doc| doc.take_drawing(&drawing));
        }
    }

    /// Returns whether the key was handled. With Shift, the arrows take small steps.
    pub fn key(self, key: &str, is_fine: bool) -> bool {
        let Some((drawing, frame)) = self.surface() else { return false };
        let here = self.cursor.get().map_or(frame.rect.centre(), |at| frame.pixel(at));
        let step = if is_fine { PITCH / 3.0 } else { PITCH };
        let go = |dx: f64, dy: f64| {
            let to = (here.0 + dx * step, here.1 + dy * step);
            self.cursor.set(Some(drawing.snap(drawing::reachable(&frame, to))));
            self.carry(to);
        };
        match key {
            _ if let Some((right, down)) = arrow(key) => go(right, down),
            "Enter" | " " | "Escape" if self.held.get().is_some() => self.held.set(None),
            "Enter" | " " => {
                go(0.0, 0.0);
                self.act(here);
            }
            "n" | "N" => {
                let now = drawing.points.iter().rposition(|&(at, _)| Some(at) == self.cursor.get());
                let next = drawing.points.iter().cycle().nth(now.map_or(0, |index| index + 1));
                self.held.set(None);
                self.cursor.set(next.map(|&(at, _)| at));
            }
            "0" | "1" | "2" | "3" | "4" | "5" => {
                super::toolbar::select_class(self.app, key.parse().unwrap_or(0))
            }
            _ => return false,
        }
        true
    }

    /// The number of points and the cursor's position, for screen readers.
    pub fn status(self) -> String {
        let points = self.drawing.with(|drawing| drawing.as_ref().map_or(0, |drawing| drawing.points.len()));
        let verb = if self.held.get().is_some() { "Carrying a point" } else { "Cursor" };
        let at =
            self.cursor.get().map(|(x, y)| format!(" {verb} at {}, {}.", format::short(x), format::short(y)));
        format!("{}.{}", format::counted(points, "point"), at.unwrap_or_default())
    }
}
