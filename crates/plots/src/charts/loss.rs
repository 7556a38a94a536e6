//! Loss against epochs, updates or passes, with each curve named at its end.

use downhill_lab::format;
use downhill_lab::pictures::grid::{Bounds, extent};
use downhill_lab::pictures::{Floats, LossCurves, Snapshot, Standing};
use downhill_lab::settings::{Cost, RacedOn, Scale, Settings};

use super::race::lane_style;
use crate::drawing::{Axis, Frame, Label, Pen, Point, Sketch, spread_apart};

pub struct LossChart<'a> {
    snapshot: &'a Snapshot,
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
    pub fn new(settings: &Settings, snapshot: &'a Snapshot) -> Self {
        let (cost, end, is_log) = (settings.axis, settings.last_epoch(), settings.scale == Scale::Log);
        Self { snapshot, cost, end, is_log, judge: settings.judge, held: None, pointer: None }
    }

    /// The curve by which a run is compared with others, and its pen.
    fn judged(&self, curves: &'a LossCurves, pen: Pen) -> (&'a Floats, Pen) {
        match self.judge {
            RacedOn::Test if !curves.test.is_empty() => (&curves.test, Pen { is_dashed: true, ..pen }),
            _ => (&curves.train, pen),
        }
    }

    /// The y axis that fits the curves. A run that has blown up does not flatten the others.
    pub fn span(&self) -> (f64, f64) {
        let rivals = self
            .snapshot
            .contestants
            .iter()
            .map(|contestant| self.judged(&contestant.standing.curves, Pen::default()).0);
        let own = &self.snapshot.standing.curves;
        let curves: Vec<&Floats> =
            [&own.train, &own.test, &own.validation].into_iter().chain(rivals).collect();
        let losses = || curves.iter().flat_map(|curve| curve.pairs()).map(|(_, loss)| loss);
        let (_, start) = extent(curves.iter().filter_map(|curve| curve.get(1).copied()));
        if self.is_log {
            let (low, high) = extent(losses().filter(|&loss| loss > 0.0));
            let top = high.min(1e4 * start).log10().ceil().max(-30.0);
            return (10_f64.powf(low.log10().floor().clamp(top - 10.0, top - 1.0)), 10_f64.powf(top));
        }
        (0.0, Axis::round_up(extent(losses()).1.min(3.0 * start).max(1e-9)))
    }

    fn series(&self, sketch: &Sketch) -> Vec<Series<'a>> {
        let (palette, own, contestants) =
            (sketch.palette, &self.snapshot.standing.curves, &self.snapshot.contestants);
        let compared = |name: &str, curves, pen, shape| {
            let (points, pen) = self.judged(curves, pen);
            Series { name: name.into(), points, pen, shape }
        };
        let others =
            contestants.iter().filter(|contestant| !contestant.is_current || contestant.lane.is_none());
        let mut series: Vec<Series> = (others.map(|other| {
            let ((colour, shape), name) =
                (lane_style(&palette, other), other.lane.map_or("Pinned", |_| &other.label));
            compared(name, &other.standing.curves, Pen::new(colour, 1.75), other.lane.map(|_| shape))
        }))
        .collect();
        let (racers, pen) = (
            || contestants.iter().filter(|contestant| contestant.lane.is_some()),
            Pen::new(palette.accent, 2.5),
        );
        if racers().next().is_some() {
            let name = racers().find(|racer| racer.is_current).map_or("This run", |racer| &racer.label);
            series.push(compared(name, own, pen, Some(1)));
        } else {
            let plain = |name: &str, points, pen, shape| Series { name: name.into(), points, pen, shape };
            series.push(plain("Validation", &own.validation, Pen::new(palette.classes[1], 1.75), None));
            series.push(plain("Test", &own.test, Pen::test(palette.accent), None));
            series.push(plain("Train", &own.train, pen, Some(1)));
        }
        series.retain(|series| !series.points.is_empty());
        series
    }

    /// Where the x axis ends: at what the dearest run will have spent by the end of the timeline.
    fn reach(&self) -> f64 {
        let rivals = self.snapshot.contestants.iter().map(|contestant| &contestant.standing);
        let projected = |standing: &Standing| {
            let to_go =
                if standing.ending.is_some() { 1.0 } else { f64::from(self.end) / standing.now.epochs };
            standing.now.spent(self.cost) * to_go
        };
        match self.cost {
            Cost::Epochs => self.end.into(),
            _ => extent(rivals.chain([&self.snapshot.standing]).map(projected)).1.max(1.0),
        }
    }

    pub fn draw(&self, sketch: &mut Sketch) {
        let series = self.series(sketch);
        let label = Label::new(sketch.palette.ink2).sized(14.0);
        let widest = series.iter().map(|series| sketch.text_width(&series.name, label)).fold(40.0, f64::max);
        let is_compared = series.len() > 2 || !self.snapshot.contestants.is_empty();
        let has_names = sketch.area.width() > 380.0 || (is_compared && sketch.area.width() > 300.0);
        let margin = if has_names { widest.min(150.0) + 86.0 } else { 6.0 };
        let is_short = sketch.area.height() < 110.0;
        let y = self.held.unwrap_or_else(|| self.span());
        let left = {
            let ticks =
                Axis { span: y, pixels: (0.0, sketch.area.height()), is_log: self.is_log }.ticks(28.0);
            ticks.iter().map(|&tick| sketch.text_width(&format::short(tick), label)).fold(20.0, f64::max)
                + 8.0
        };
        let rect = sketch.area.inset(left, 8.0, margin, if is_short { 8.0 } else { 26.0 });
        let mut frame = Frame::new(rect, Bounds { x: (0.0, self.reach()), y });
        frame.y.is_log = self.is_log;

        sketch.y_grid(&frame, 28.0);
        let whole = frame.x.ticks(64.0).into_iter().filter(|tick| !is_short && tick.fract().abs() < 1e-9);
        sketch.x_axis(&frame, &whole.collect::<Vec<_>>());
        if let Some(best) = self.snapshot.standing.curves.best {
            let (x, colour) = (frame.x.pixel(best), sketch.palette.classes[1]);
            sketch.rule((x, rect.top), (x, rect.bottom), colour);
            sketch.text("best", (x + 6.0, rect.top + 10.0), Label::new(colour).bold());
        }
        let is_race = self.snapshot.contestants.iter().any(|contestant| contestant.lane.is_some());
        for (index, series) in series.iter().enumerate() {
            sketch.curve(&frame, series.points.pairs(), series.pen);
            // Racers' greys are alike, so their markers recur along their curves, out of step with each other.
            let mut due = rect.left + 14.0 * (index + 1) as f64;
            for at in series.points.pairs().map(|point| frame.pixel(point)) {
                if let Some(shape) = series.shape.filter(|_| is_race && at.0 >= due && rect.contains(at)) {
                    sketch.marker(shape, at, 3.2, series.pen.colour, false);
                    due = at.0 + 84.0;
                }
            }
        }

        let probe = self
            .pointer
            .filter(|&pointer| rect.grown(8.0).contains(pointer))
            .map(|pointer| frame.value(pointer).0);
        let read = |series: &Series| {
            let distance = |point: &Point| (point.0 - probe.unwrap_or(frame.x.span.1 * 2.0)).abs();
            series.points.pairs().min_by(|a, b| distance(a).total_cmp(&distance(b))).unwrap_or_default()
        };
        let readings: Vec<Point> = series.iter().map(read).collect();
        let marks = frame.clamped(readings.iter().copied());
        if let (Some(_), Some(&(spent, loss)), Some(&(x, _))) = (probe, readings.last(), marks.last()) {
            sketch.rule((x, rect.top), (x, rect.bottom), sketch.palette.ghost);
            let unit = ["epoch", "update", "pass"][self.cost as usize];
            let value = if has_names { String::new() } else { format!(": {}", format::reading(loss)) };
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
                let colour =
                    if series.pen.colour == sketch.palette.ghost { label.colour } else { series.pen.colour };
                if let Some(shape) = series.shape.filter(|_| is_race) {
                    sketch.shape(shape, (rect.right + 15.0, y), 3.4, series.pen.colour);
                }
                sketch.text(&series.name, (rect.right + 24.0, y), Label { colour, ..label });
                sketch.text(
                    &format::reading(reading.1),
                    (sketch.area.right, y),
                    Label { colour, ..label }.bold().right(),
                );
            }
        }
    }
}
