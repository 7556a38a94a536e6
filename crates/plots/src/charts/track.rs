//! The learning-rate slider's track: the final loss at each rate.

use downhill_lab::format;
use downhill_lab::pictures::grid::Bounds;
use downhill_lab::sweep::SweepPicture;

use crate::drawing::{Frame, Label, Pen, Point, Rect, Sketch};

pub struct Track<'a> {
    pub sweep: &'a SweepPicture,
    pub span: (f64, f64),
    pub rate: f64,
    /// The final loss at that rate, once it is known.
    pub loss: Option<f64>,
    pub pinned: Option<f64>,
    /// What is swept: “rate”.
    pub noun: &'a str,
}

/// The slider's bar lies this far above the bottom of the sheet.
pub const BAR: f64 = 30.0;
/// The thumb overhangs each end by this much.
pub const MARGIN: f64 = 12.0;

impl Track<'_> {
    pub fn draw(&self, sketch: &mut Sketch) {
        let (palette, sweep) = (sketch.palette, self.sweep);
        let rect = sketch.area.inset(MARGIN, 22.0, MARGIN, BAR + 3.0);
        let mut frame = Frame::new(rect, Bounds { x: self.span, y: (0.0, sweep.ceiling()) });
        frame.x.is_log = true;
        frame.y.pixels.0 -= 3.0;
        let (bar, top) = (sketch.area.bottom - BAR, sketch.area.top + 9.0);
        let across = |rate: f64| frame.x.pixel(rate).clamp(rect.left, rect.right);
        let stroke = |sketch: &mut Sketch, (from, to): (f64, f64), thickness: f64, colour| {
            sketch.block(
                Rect::new(across(from), bar - thickness / 2.0, across(to) - across(from), thickness),
                3.0,
                colour,
            );
        };

        stroke(sketch, self.span, 4.0, palette.bg.mixed(palette.accent, 0.4));
        let samples: Vec<Point> =
            sweep.losses.pairs().filter(|&(rate, _)| (self.span.0..=self.span.1).contains(&rate)).collect();
        for stretch in samples.split(|&(_, loss)| sweep.is_worse(loss)) {
            let curve = frame.clamped(stretch.iter().copied());
            sketch.fill_to(&curve, bar - 2.0, palette.accent.faded(0.14));
            sketch.line(&curve, Pen::new(palette.accent, 2.0));
        }
        let worse = sweep.worse_ranges();
        for &(from, to) in &worse {
            // Between two samples, the exact limit says where the trouble begins.
            let from = sweep.limit.filter(|limit| (from..to).contains(limit)).unwrap_or(from);
            hatch(sketch, Rect { left: across(from), right: across(to), top: rect.top, bottom: bar - 2.0 });
            stroke(sketch, (from, to), 4.0, palette.bg.mixed(palette.ghost, 0.6));
        }
        sketch.within(sketch.area.inset(MARGIN, 0.0, MARGIN, 0.0), |sketch| {
            sketch.x_labels(frame.x, &frame.x.ticks(64.0), bar + 21.0);
        });

        // Labels along the top give way to each other, the most telling first.
        let mut taken: Vec<(f64, f64)> = Vec::new();
        let mut caption = |sketch: &mut Sketch, text: &str, centre: f64, label: Label| {
            let half = sketch.text_width(text, label) / 2.0;
            let centre = centre.min(rect.right - half).max(rect.left + half);
            if taken.iter().all(|&(other, reach)| (other - centre).abs() > reach + half + 8.0) {
                taken.push((centre, half));
                sketch.text(text, (centre, top), label.centred());
            }
        };
        let (thumb, quiet) = (across(self.rate), Label::new(palette.ink2));
        if let Some(loss) = self.loss {
            let text =
                if loss.is_finite() { format!("loss {}", format::reading(loss)) } else { "diverges".into() };
            caption(sketch, &text, thumb, Label::new(palette.accent).bold());
            sketch.line(&[(thumb, top + 13.0), (thumb, bar)], Pen::new(palette.accent, 1.25));
        }
        if let Some(limit) = sweep.limit.filter(|limit| (self.span.0..=self.span.1).contains(limit)) {
            sketch
                .line(&[(across(limit), top + 11.0), (across(limit), bar + 6.0)], Pen::new(palette.ink, 1.5));
            let (text, label) =
                (format!("$2/λ_{{max}}$ = {}", format::short(limit)), Label::new(palette.ink));
            let width = sketch.text_width(&text, label);
            let centre = if across(limit) + width + 20.0 < rect.right {
                across(limit) + width / 2.0 + 12.0
            } else {
                across(limit) - width / 2.0 - 12.0
            };
            sketch.tag(&text, (centre, rect.centre().1), label, palette.bg.faded(0.9));
        }
        if let Some(&(from, to)) = worse.last() {
            let text = if sweep.diverges() { "diverges" } else { "ends worse" };
            caption(
                sketch,
                text,
                if to >= self.span.1 * 0.999 { rect.right } else { (across(from) + across(to)) / 2.0 },
                quiet,
            );
        }
        let title = if sweep.is_too_slow { "Too slow to try every" } else { "Final loss at each" };
        caption(sketch, &format!("{title} {}", self.noun), rect.left, quiet);

        if let Some((from, to)) = sweep.best_range() {
            stroke(sketch, (from, to), 6.0, palette.accent);
            let (left, right, middle) = (across(from), across(to), (across(from) + across(to)) / 2.0);
            let clear = if thumb <= middle { middle.max(thumb + 44.0) } else { middle.min(thumb - 44.0) };
            let is_under = |x: f64| (x - clear).abs() < 44.0;
            let is_in_the_way =
                |&sample: &Point| is_under(frame.pixel(sample).0) && frame.pixel(sample).1 < bar - 16.0;
            let has_room =
                (rect.left + 36.0..rect.right - 36.0).contains(&clear) && !samples.iter().any(is_in_the_way);
            if has_room && (left - 30.0..right + 30.0).contains(&clear) && sweep.limit.is_none() {
                sketch.text("sweet spot", (clear, bar - 25.0), Label::new(palette.accent).bold().centred());
            }
        }
        if let Some(x) = self.pinned.map(across).filter(|x| (x - thumb).abs() > 10.0) {
            sketch.line(&[(x, rect.top + 12.0), (x, bar)], Pen::new(palette.ghost, 1.25));
            sketch.pin((x, rect.top + 5.0), palette.ink2);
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
