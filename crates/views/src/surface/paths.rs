//! The runs' paths over the error surface, in either view of it.

use downhill_common::Bounds;
use downhill_plots::{Frame, Label, Pen, Point, Rect, Sketch};

use super::SurfaceData;
use crate::run_style::RunStyle;
use crate::summary::ComparedResult;

/// Markers on one path, after which it is only a line.
const MOST_MARKERS: usize = 120;

pub(super) fn distance(a: Point, b: Point) -> f64 {
    ((a.0 - b.0).powi(2) + (a.1 - b.1).powi(2)).sqrt()
}

/// What has been drawn, so that names can keep clear of it.
pub(super) struct Paths<'a> {
    /// The weights that are in view.
    window: Frame,
    place: &'a dyn Fn(Point) -> Point,
    /// Where names may go.
    room: Rect,
    /// Points along each path.
    traces: Vec<(RunStyle, Vec<Point>)>,
    taken: Vec<Point>,
}

impl<'a> Paths<'a> {
    /// `place` turns weights into pixels.
    pub fn new(window: Bounds, room: Rect, place: &'a dyn Fn(Point) -> Point) -> Self {
        let window = Frame::new(Rect::new(0.0, 0.0, 1000.0, 1000.0), window);
        Self { window, place, room, traces: Vec::new(), taken: Vec::new() }
    }

    /// In pixels, if it is in view.
    pub fn find(&self, point: Point) -> Option<Point> {
        self.window.rect.grown(0.5).contains(self.window.pixel(point)).then(|| (self.place)(point))
    }

    /// The stretches in view. Jumps between two far-off points are skipped, or a diverging run would cover the chart.
    fn stretches(&self, path: &[Point]) -> Vec<Vec<Point>> {
        let is_near = |point: &Point| self.window.rect.grown(300.0).contains(self.window.pixel(*point));
        let clipped = path
            .chunk_by(|a, b| is_near(a) || is_near(b))
            .flat_map(|part| self.window.clipped(part.iter().copied()));
        clipped
            .map(|stretch| {
                stretch
                    .into_iter()
                    .filter_map(|at| self.find(self.window.value(self.window.rect.nearest(at))))
                    .collect()
            })
            .collect()
    }

    pub fn draw(&mut self, sketch: &mut Sketch, data: &SurfaceData, compared: &[ComparedResult]) {
        let palette = sketch.palette;
        for path in &data.paths {
            let (style, points) =
                (RunStyle::of(&palette, compared, path.place), path.value.pairs().collect::<Vec<_>>());
            let width = if style.colour == palette.accent { 2.25 } else { 1.5 };
            let pen = Pen::new(style.colour, if points.len() > 300 { 0.7 * width } else { width });
            let stretches = self.stretches(&points);
            stretches.iter().for_each(|stretch| sketch.line(stretch, pen));
            let mut marks: Vec<Point> = points.iter().filter_map(|&point| self.find(point)).collect();
            marks.dedup_by(|next, last| distance(*next, *last) < 7.0);
            for &at in marks.iter().take(MOST_MARKERS) {
                sketch.shape(style.shape, at, 2.8, style.colour);
            }
            if let Some(end) = points.last().and_then(|&end| self.find(end)) {
                sketch.marker(style.shape, end, 4.5, style.colour, false);
            }
            self.traces.push((style, dotted(&stretches)));
        }
    }

    /// The start as a ring, and the present weights as a lit dot.
    pub fn mark_ends(&mut self, sketch: &mut Sketch, data: &SurfaceData) {
        let (palette, start, now) = (sketch.palette, self.find(data.start), self.find(data.now));
        if let Some(at) = now {
            sketch.dot(at, 13.0, palette.accent.faded(0.22));
            sketch.dot(at, 9.0, palette.bg);
            sketch.dot(at, 7.0, palette.accent);
            self.keep_clear(Rect::around(at, 20.0, 20.0));
        }
        if let Some(at) = start {
            sketch.dot(at, 5.0, palette.bg);
            sketch.ring(at, 5.0, Pen::new(palette.ink, 2.0));
            self.name(sketch, "start", &[at], Label::new(palette.ink), 13.0);
        }
    }

    pub fn name_paths(&mut self, sketch: &mut Sketch) {
        for at in (0..self.traces.len()).rev() {
            let (style, trace) = self.traces[at].clone();
            if self.traces.len() > 1 && trace.len() > 1 {
                // The paths overlap near the start, so no name goes there.
                let anchors: Vec<Point> = trace[trace.len() / 4..]
                    .iter()
                    .rev()
                    .step_by(trace.len().div_ceil(24))
                    .copied()
                    .collect();
                self.name(sketch, &style.name, &anchors, Label::new(style.ink).sized(14.0).bold(), 9.0);
            }
        }
    }

    pub fn keep_clear(&mut self, rect: Rect) {
        let steps = (rect.width() / 10.0) as usize + 1;
        let xs = (0..=steps).map(|step| rect.left + rect.width() * step as f64 / steps as f64);
        self.taken.extend(xs.flat_map(|x| [(x, rect.top), (x, rect.bottom)]));
    }

    /// Writes a name `gap` away from one of its anchors, where it is furthest from all else. Returns where.
    pub fn name(
        &mut self,
        sketch: &mut Sketch,
        name: &str,
        anchors: &[Point],
        label: Label,
        gap: f64,
    ) -> Rect {
        let (width, height) = (sketch.text_width(name, label), label.size);
        let clearance = |rect: Rect, points: &[Point]| {
            points.iter().map(|point| distance(*point, rect.nearest(*point))).fold(28.0, f64::min)
        };
        let score = |rect: Rect| {
            let is_inside =
                self.room.contains((rect.left, rect.top)) && self.room.contains((rect.right, rect.bottom));
            // Its own path must only not cross it. The others should be far off, so that it is plain whose it is.
            let of_path = |(style, trace): &(RunStyle, Vec<Point>)| {
                clearance(rect, trace) * if style.name == name { 5.0 } else { 1.0 }
            };
            let of_paths = self.traces.iter().map(of_path).fold(28.0, f64::min);
            let free = clearance(rect, &self.taken);
            of_paths.min(3.0 * free)
                - if free > 0.0 { 0.0 } else { 50.0 }
                - if is_inside { 0.0 } else { 100.0 }
        };
        let mut best = (f64::MIN, Rect::default());
        for &(x, y) in anchors {
            for (dx, dy) in [(0, 1), (0, -1), (1, 0), (-1, 0), (1, 1), (-1, 1), (1, -1), (-1, -1)] {
                let gap = if dx * dy == 0 { gap } else { 0.7 * gap };
                let centre =
                    (x + f64::from(dx) * (width / 2.0 + gap), y + f64::from(dy) * (height / 2.0 + gap));
                let rect = Rect::around(centre, width, height);
                let score = score(rect);
                if score > best.0 {
                    best = (score, rect);
                }
            }
        }
        sketch.text(name, best.1.centre(), label.centred());
        self.keep_clear(best.1);
        best.1
    }
}

/// A few hundred points at most, evenly spaced along the stretches.
fn dotted(stretches: &[Vec<Point>]) -> Vec<Point> {
    let segments = || stretches.iter().flat_map(|stretch| stretch.array_windows());
    let length: f64 = segments().map(|&[from, to]| distance(from, to)).sum();
    let (mut dots, mut ahead, apart) = (Vec::new(), 0.0, (length / 250.0).max(6.0));
    for &[from, to] in segments() {
        let length = distance(from, to);
        while ahead < length {
            dots.push((from.0 + (to.0 - from.0) * ahead / length, from.1 + (to.1 - from.1) * ahead / length));
            ahead += apart;
        }
        ahead -= length;
    }
    dots
}
