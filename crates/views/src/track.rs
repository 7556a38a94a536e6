//! The learning-rate slider's track: the final loss at each rate.

use downhill_common::{Bounds, format};
use downhill_plots::{Colour, Frame, Label, Pen, Point, Rect, Sketch};
use downhill_run::sweep::SweepData;

pub struct Track<'a> {
    pub sweep: &'a SweepData,
    pub span: (f64, f64),
    pub rate: f64,
    /// The final loss at that rate, once it is known.
    pub loss: Option<f64>,
    pub pinned: Option<f64>,
    /// What is swept: “rate”.
    pub noun: &'a str,
    /// Nothing is drawn that tells how a run ends.
    pub is_bare: bool,
}

/// The slider's bar lies this far above the bottom of the sketch. The style sheet has the same number.
const BAR: f64 = 30.0;
/// The thumb overhangs each end by this much.
const MARGIN: f64 = 12.0;

/// Where a rate lies along the bar.
fn across(frame: &Frame, rate: f64) -> f64 {
    frame.x.pixel(rate).clamp(frame.rect.left, frame.rect.right)
}

/// Paints the bar between two rates.
fn stroke(sketch: &mut Sketch, frame: &Frame, (from, to): (f64, f64), thickness: f64, colour: Colour) {
    let (left, top) = (across(frame, from), sketch.area.bottom - BAR - thickness / 2.0);
    sketch.block(Rect::new(left, top, across(frame, to) - left, thickness), 3.0, colour);
}

impl Track<'_> {
    pub fn draw(&self, sketch: &mut Sketch) {
        let (palette, sweep, bar) = (sketch.palette, self.sweep, sketch.area.bottom - BAR);
        let rect = sketch.area.inset(MARGIN, 22.0, MARGIN, BAR + 3.0);
        let mut frame = Frame::new(rect, Bounds { x: self.span, y: (sweep.floor(), sweep.ceiling()) });
        frame.x.is_log = true;
        frame.y.pixels.0 -= 3.0;

        stroke(sketch, &frame, self.span, 4.0, palette.bg.mixed(palette.accent, 0.4));
        sketch.within(sketch.area.inset(MARGIN, 0.0, MARGIN, 0.0), |sketch| {
            sketch.x_labels(frame.x, &frame.x.ticks(64.0), bar + 21.0);
        });
        if self.is_bare {
            return;
        }
        let samples: Vec<Point> = sweep.losses.pairs().filter(|&(rate, _)| self.spans(rate)).collect();
        for stretch in samples.split(|&(_, loss)| sweep.is_worse(loss)) {
            let curve = frame.clamped(stretch.iter().copied());
            sketch.fill_to(&curve, bar - 2.0, palette.accent.faded(0.14));
            sketch.line(&curve, Pen::new(palette.accent, 2.0));
        }
        for (from, to) in sweep.worse_ranges() {
            hatch(
                sketch,
                Rect {
                    left: across(&frame, from),
                    right: across(&frame, to),
                    top: rect.top,
                    bottom: bar - 2.0,
                },
            );
            stroke(sketch, &frame, (from, to), 4.0, palette.bg.mixed(palette.ghost, 0.6));
        }
        self.captions(sketch, &frame);
        self.exact_limit(sketch, &frame);
        self.sweet_spot(sketch, &frame, &samples);
        let is_clear = |x: &f64| (x - across(&frame, self.rate)).abs() > 10.0;
        if let Some(x) = self.pinned.map(|rate| across(&frame, rate)).filter(is_clear) {
            sketch.line(&[(x, rect.top + 12.0), (x, bar)], Pen::new(palette.ghost, 1.25));
            sketch.pin((x, rect.top + 5.0), palette.ink2);
        }
    }

    fn spans(&self, rate: f64) -> bool {
        (self.span.0..=self.span.1).contains(&rate)
    }

    /// The captions along the top, in order of priority. One that would overlap an earlier one is left out.
    fn captions(&self, sketch: &mut Sketch, frame: &Frame) {
        let (palette, sweep, rect) = (sketch.palette, self.sweep, frame.rect);
        let (bar, top) = (sketch.area.bottom - BAR, sketch.area.top + 9.0);
        let mut taken: Vec<(f64, f64)> = Vec::new();
        let mut caption = |sketch: &mut Sketch, text: &str, centre: f64, label: Label| {
            let half = sketch.text_width(text, label) / 2.0;
            let centre = centre.min(rect.right - half).max(rect.left + half);
            if taken.iter().all(|&(other, reach)| (other - centre).abs() > reach + half + 8.0) {
                taken.push((centre, half));
                sketch.text(text, (centre, top), label.centred());
            }
        };
        let (thumb, quiet) = (across(frame, self.rate), Label::new(palette.ink2));
        if let Some(loss) = self.loss {
            let text =
                if loss.is_finite() { format!("loss {}", format::reading(loss)) } else { "diverges".into() };
            caption(sketch, &text, thumb, Label::new(palette.accent).bold());
            sketch.line(&[(thumb, top + 13.0), (thumb, bar)], Pen::new(palette.accent, 1.25));
        }
        if let Some(&(from, to)) = sweep.worse_ranges().last() {
            let text = if sweep.diverges() { "diverges" } else { "ends worse" };
            caption(
                sketch,
                text,
                if to >= self.span.1 * 0.999 {
                    rect.right
                } else {
                    (across(frame, from) + across(frame, to)) / 2.0
                },
                quiet,
            );
        }
        let title = if sweep.is_too_slow { "Too slow to try every" } else { "Final loss at each" };
        caption(sketch, &format!("{title} {}", self.noun), rect.left, quiet);
    }

    fn exact_limit(&self, sketch: &mut Sketch, frame: &Frame) {
        let Some(limit) = self.sweep.limit.filter(|&limit| self.spans(limit)) else { return };
        let (palette, rect, x) = (sketch.palette, frame.rect, across(frame, limit));
        sketch.line(&[(x, rect.top - 2.0), (x, sketch.area.bottom - BAR + 6.0)], Pen::new(palette.ink, 1.5));
        let (text, label) = (format!("$2/λ_{{max}}$ = {}", format::short(limit)), Label::new(palette.ink));
        let width = sketch.text_width(&text, label);
        let side = if x + width + 20.0 < rect.right { 1.0 } else { -1.0 };
        let above_thumb = rect.centre().1.min(sketch.area.bottom - BAR - 25.0);
        sketch.tag(&text, (x + side * (width / 2.0 + 12.0), above_thumb), label, palette.bg.faded(0.9));
    }

    fn sweet_spot(&self, sketch: &mut Sketch, frame: &Frame, samples: &[Point]) {
        let Some((from, to)) = self.sweep.best_range() else { return };
        let (accent, rect, bar) = (sketch.palette.accent, frame.rect, sketch.area.bottom - BAR);
        stroke(sketch, frame, (from, to), 6.0, accent);
        let [left, right, thumb] = [from, to, self.rate].map(|rate| across(frame, rate));
        let middle = (left + right) / 2.0;
        let clear = if thumb <= middle { middle.max(thumb + 44.0) } else { middle.min(thumb - 44.0) };
        let is_under = |x: f64| (x - clear).abs() < 44.0;
        let is_in_the_way =
            |&sample: &Point| is_under(frame.pixel(sample).0) && frame.pixel(sample).1 < bar - 16.0;
        let has_room =
            (rect.left + 36.0..rect.right - 36.0).contains(&clear) && !samples.iter().any(is_in_the_way);
        if has_room && (left - 30.0..right + 30.0).contains(&clear) && self.sweep.limit.is_none() {
            sketch.text("sweet spot", (clear, bar - 25.0), Label::new(accent).bold().centred());
        }
    }
}

fn hatch(sketch: &mut Sketch, rect: Rect) {
    let (pen, height) = (Pen::new(sketch.palette.ghost.faded(0.55), 1.0), rect.height());
    for foot in
        (0..).map(|line| rect.left - height + 6.0 * f64::from(line)).take_while(|&foot| foot < rect.right)
    {
        let (from, to) = (foot.max(rect.left), (foot + height).min(rect.right));
        sketch.line(&[(from, rect.bottom - (from - foot)), (to, rect.bottom - (to - foot))], pen);
    }
}
