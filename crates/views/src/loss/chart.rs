//! Loss against epochs, updates or passes, with each curve named at its end.

use downhill_common::{Bounds, Floats, extent, format};
use downhill_plots::{Axis, Frame, Key, Label, Mark, Pen, Point, Sketch, spread_apart};

use super::{Options, RacedOn, Scale};
use crate::loss_curves::{Cost, LossCurves, Metric};
use crate::run_style::RunStyle;
use crate::summary::{Standing, Summary};
use crate::view::Shown;

/// A chart wider than this can name its curves at their ends. The style sheet knows both widths.
const WIDE: f64 = 380.0;
/// From this width to that, the panel's head names a lone run's curves.
const NARROW: f64 = 280.0;

pub struct LossChart<'a> {
    summary: &'a Summary,
    cost: Cost,
    /// The last epoch of the timeline.
    end: u32,
    is_log: bool,
    judge: RacedOn,
    /// The y axis to keep, while something is being dragged.
    pub held: Option<(f64, f64)>,
    pub pointer: Option<Point>,
}

struct Series<'a> {
    name: String,
    points: &'a Floats,
    pen: Pen,
    /// The marker at its end.
    shape: Option<usize>,
}

impl<'a> LossChart<'a> {
    pub fn new(&Options { judge, axis, scale }: &Options, shown: &Shown<'a>) -> Self {
        let (summary, end, is_log) = (shown.summary, shown.last_epoch, scale == Scale::Log);
        Self { summary, cost: axis, end, is_log, judge, held: None, pointer: None }
    }

    /// The curve by which a run is compared with others, and its pen.
    fn judged(&self, curves: &'a LossCurves, pen: Pen) -> (&'a Floats, Pen) {
        match self.judge {
            RacedOn::Test if !curves.test.is_empty() => (&curves.test, Pen { is_dashed: true, ..pen }),
            _ => (&curves.train, pen),
        }
    }

    /// The y axis that fits the curves. A run that has diverged does not flatten the others.
    pub fn span(&self) -> (f64, f64) {
        let compared_runs =
            self.summary.compared.iter().map(|run| self.judged(&run.standing.curves, Pen::default()).0);
        let own = &self.summary.standing.curves;
        let curves: Vec<&Floats> =
            [&own.train, &own.test, &own.validation].into_iter().chain(compared_runs).collect();
        let losses = || curves.iter().flat_map(|curve| curve.pairs()).map(|(_, loss)| loss);
        let (_, start) = extent(curves.iter().filter_map(|curve| curve.get(1).copied()));
        // Only a typed surface goes below zero.
        if let lowest @ ..0.0 = extent(losses()).0 {
            let reach = 30.0 * start.abs().max(1.0);
            return (
                -Axis::round_up(reach.min(-lowest)),
                Axis::round_up(extent(losses()).1.clamp(1e-9, reach)),
            );
        }
        if self.is_log {
            let (low, high) = extent(losses().filter(|&loss| loss > 0.0));
            let top = high.min(1e4 * start).log10().ceil().max(-30.0);
            return (10_f64.powf(low.log10().floor().clamp(top - 10.0, top - 1.0)), 10_f64.powf(top));
        }
        (0.0, Axis::round_up(extent(losses()).1.min(3.0 * start).max(1e-9)))
    }

    fn series(&self, sketch: &Sketch) -> Vec<Series<'a>> {
        let (palette, own, compared) =
            (sketch.palette, &self.summary.standing.curves, &self.summary.compared);
        let series_of = |place: Option<usize>, curves, width| {
            let RunStyle { name, colour, shape, .. } = RunStyle::of(&palette, compared, place);
            let (points, pen) = self.judged(curves, Pen::new(colour, width));
            Series { name, points, pen, shape: (colour != palette.ghost).then_some(shape) }
        };
        let followed = compared.iter().position(|run| run.is_current && run.lane.is_some());
        let others = (0..compared.len()).filter(|&place| Some(place) != followed);
        let mut series: Vec<Series> =
            others.map(|place| series_of(Some(place), &compared[place].standing.curves, 1.75)).collect();
        if self.is_race() {
            series.push(series_of(followed, own, 2.5));
        } else {
            let plain = |name: &str, points, pen, shape| Series { name: name.into(), points, pen, shape };
            series.push(plain("Validation", &own.validation, Pen::new(palette.classes[1], 1.75), None));
            series.push(plain("Test", &own.test, Pen::test(palette.accent), None));
            series.push(plain("Train", &own.train, Pen::new(palette.accent, 2.5), Some(1)));
        }
        series.retain(|series| !series.points.is_empty());
        series
    }

    /// Where the x axis ends: at the highest cost that any run will have reached by the end of the timeline.
    fn reach(&self) -> f64 {
        let compared_runs = self.summary.compared.iter().map(|run| &run.standing);
        let projected = |standing: &Standing| {
            let to_go =
                if standing.ending.is_some() { 1.0 } else { f64::from(self.end) / standing.now.epochs };
            self.cost.of(&standing.now) * to_go
        };
        match self.cost {
            Cost::Epochs => self.end.into(),
            _ => extent(compared_runs.chain([&self.summary.standing]).map(projected)).1.max(1.0),
        }
    }

    fn is_race(&self) -> bool {
        self.summary.compared.iter().any(|run| run.lane.is_some())
    }

    pub fn draw(&self, sketch: &mut Sketch) {
        let (metric, area) = (self.summary.metric, sketch.area);
        if metric == Metric::Loss {
            return self.draw_curves(sketch);
        }
        let title = format!("{}, as the losses are unlike", metric.label());
        sketch.name(&title, (area.left, area.top + 8.0), area.width(), Label::new(sketch.palette.ink));
        sketch.within(area.inset(0.0, 20.0, 0.0, 0.0), |sketch| self.draw_curves(sketch));
    }

    fn draw_curves(&self, sketch: &mut Sketch) {
        let (series, area, metric) = (self.series(sketch), sketch.area, self.summary.metric);
        let label = name_label(sketch);
        let widest = series.iter().map(|series| sketch.text_width(&series.name, label));
        let margin = widest.fold(40.0, f64::max) + 86.0;
        let has_names = area.width() > WIDE.max(2.0 * margin) && area.height() >= 19.0 * series.len() as f64;
        let is_named_above =
            !has_names && (series.len() > 2 || self.is_race() || !(NARROW..=WIDE).contains(&area.width()));
        let above = if is_named_above { self.key(sketch, &series) + 4.0 } else { 0.0 };
        let frame = self.axes(sketch, above, if has_names { margin } else { 6.0 });
        for (index, series) in series.iter().enumerate() {
            sketch.curve(&frame, series.points.pairs(), series.pen);
            if self.is_race() {
                series.mark_along(sketch, &frame, 14.0 * (index + 1) as f64);
            }
        }

        let rect = frame.rect;
        let probe = self.pointer.filter(|&at| rect.grown(8.0).contains(at)).map(|at| frame.value(at).0);
        let readings: Vec<Point> = series.iter().map(|series| series.nearest(probe)).collect();
        let marks = frame.clamped(readings.iter().copied());
        if let (Some(_), Some(&(spent, loss)), Some(&(x, _))) = (probe, readings.last(), marks.last()) {
            sketch.rule((x, rect.top), (x, rect.bottom), sketch.palette.ghost);
            let unit = ["epoch", "update", "pass"][self.cost as usize];
            let value = if has_names { String::new() } else { format!(": {}", metric.text(loss)) };
            let text = format!("{unit} {}{value}", format::count(spent as u64));
            sketch.tag(&text, (x, rect.top + 4.0), Label::new(sketch.palette.bg).bold(), sketch.palette.ink);
        }
        for (series, &mark) in series.iter().zip(&marks) {
            if let Some(shape) = series.shape.or(probe.map(|_| 1)) {
                sketch.marker(shape, mark, 3.5, series.pen.colour, series.pen.is_dashed);
            }
        }
        if has_names {
            let wanted: Vec<f64> = marks.iter().map(|mark| mark.1).collect();
            let places = spread_apart(&wanted, 19.0, rect.top, rect.bottom - 4.0);
            for ((series, reading), y) in series.iter().zip(&readings).zip(places) {
                let label = Label { colour: sketch.palette.legible(series.pen.colour), ..label };
                if let Some(shape) = series.shape.filter(|_| self.is_race()) {
                    sketch.shape(shape, (rect.right + 15.0, y), 3.4, series.pen.colour);
                }
                sketch.text(&series.name, (rect.right + 24.0, y), label);
                sketch.text(&metric.text(reading.1), (area.right, y), label.bold().right());
            }
        }
    }

    /// Names the curves above a narrow chart, with their losses if there is room. Returns the height taken.
    fn key(&self, sketch: &mut Sketch, series: &[Series]) -> f64 {
        let entries = |write: &dyn Fn(f64) -> String| {
            let entry = |series: &Series| {
                let shape = series.shape.filter(|_| self.is_race());
                let mark =
                    shape.map_or(Mark::Line(series.pen), |shape| Mark::Shape(shape, series.pen.colour));
                (mark, format!("{}{}", series.name, write(series.nearest(None).1)))
            };
            series.iter().rev().map(entry).collect()
        };
        // Room is reserved for the longest loss, so that the chart does not move as the digits change.
        let height = Key::new(sketch, entries(&|_| ": 0.0000".into())).height();
        if height <= 0.25 * sketch.area.height() {
            Key::new(sketch, entries(&|loss| format!(": {}", self.summary.metric.text(loss)))).draw(sketch);
            return height;
        }
        let names = Key::new(sketch, entries(&|_| String::new()));
        names.draw(sketch);
        names.height()
    }

    /// Draws the grid and the best epoch, leaving so much room above and to the right.
    fn axes(&self, sketch: &mut Sketch, above: f64, right: f64) -> Frame {
        let (area, label) = (sketch.area.inset(0.0, above, 0.0, 0.0), name_label(sketch));
        let (y, is_short) = (self.held.unwrap_or_else(|| self.span()), area.height() < 110.0);
        let is_log = self.is_log && y.0 > 0.0;
        let ticks = Axis { span: y, pixels: (0.0, area.height()), is_log }.ticks(28.0);
        let write: fn(f64) -> String = match self.summary.metric {
            Metric::Loss => format::axis_value,
            Metric::ErrorRate | Metric::RelativeLoss => |share| format::axis_value(100.0 * share) + "%",
        };
        let left = ticks.iter().map(|&tick| sketch.text_width(&write(tick), label)).fold(20.0, f64::max);
        let rect = area.inset(left + 8.0, 8.0, right, if is_short { 8.0 } else { 26.0 });
        let mut frame = Frame::new(rect, Bounds { x: (0.0, self.reach()), y });
        frame.y.is_log = is_log;

        sketch.y_grid_with(&frame, 28.0, write);
        let whole = frame.x.ticks(64.0).into_iter().filter(|tick| !is_short && tick.fract().abs() < 1e-9);
        sketch.x_axis(&frame, &whole.collect::<Vec<_>>());
        if let Some(best) = self.summary.standing.curves.best {
            let (x, colour) = (frame.x.pixel(best), sketch.palette.classes[1]);
            sketch.rule((x, rect.top), (x, rect.bottom), colour);
            sketch.text("best", (x + 6.0, rect.top + 10.0), Label::new(colour).bold());
        }
        frame
    }
}

fn name_label(sketch: &Sketch) -> Label {
    Label::new(sketch.palette.ink2).sized(14.0)
}

impl Series<'_> {
    /// The point nearest to a place along the x axis, or else the last.
    fn nearest(&self, spent: Option<f64>) -> Point {
        let distance = |point: &Point| spent.map_or(-point.0, |spent| (point.0 - spent).abs());
        self.points.pairs().min_by(|a, b| distance(a).total_cmp(&distance(b))).unwrap_or_default()
    }

    /// Repeats a compared run's marker from `first` pixels in, so that it is not told apart by colour alone.
    fn mark_along(&self, sketch: &mut Sketch, frame: &Frame, first: f64) {
        let mut due = frame.rect.left + first;
        for at in self.points.pairs().map(|point| frame.pixel(point)) {
            if let Some(shape) = self.shape.filter(|_| at.0 >= due && frame.rect.contains(at)) {
                sketch.marker(shape, at, 3.2, self.pen.colour, false);
                due = at.0 + 84.0;
            }
        }
    }
}
