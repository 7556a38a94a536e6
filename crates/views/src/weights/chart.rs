//! Histograms of the weights, one above another on a shared axis.

use downhill_common::{Bounds, extent, format, sorted_by};
use downhill_plots::{Frame, Label, Rect, Sketch};

use super::Histograms;
use crate::run_style::RunStyle;
use crate::summary::ComparedResult;

pub fn draw(sketch: &mut Sketch, data: &Histograms, compared: &[ComparedResult]) {
    let (palette, reach, is_alone) = (sketch.palette, data.reach, data.runs.len() == 1);
    let whole =
        Frame::new(sketch.area.inset(0.0, 0.0, 0.0, 26.0), Bounds { x: (-reach, reach), y: (0.0, 1.0) });
    let (rect, height) = (whole.rect, whole.rect.height() / data.runs.len() as f64);
    sketch.rule((rect.centre().0, rect.top), (rect.centre().0, rect.bottom), palette.line);
    let runs = sorted_by(&data.runs, |run| run.place.map_or(-1.0, |place| place as f64));
    for (row, run) in runs.into_iter().enumerate() {
        let (histogram, style) = (&run.value, RunStyle::of(&palette, compared, run.place));
        let strip = Rect::new(rect.left, rect.top + row as f64 * height, rect.width(), height);
        let (pitch, tallest) =
            (rect.width() / histogram.counts.len() as f64, extent(histogram.counts.iter().copied()).1);
        let room = height - if is_alone { 24.0 } else { (0.2 * height).min(22.0) };
        for (bin, &count) in histogram.counts.iter().enumerate().filter(|(_, count)| **count > 0.0) {
            let (left, tall) = (rect.left + bin as f64 * pitch, (room * count / tallest).max(1.5));
            let colour = match (is_alone, (2 * bin + 1).cmp(&histogram.counts.len())) {
                (false, _) => style.colour,
                (true, std::cmp::Ordering::Equal) => palette.ghost,
                (true, side) => palette.edge(f64::from(side as i8)),
            };
            sketch.block(
                Rect::new(left + 1.0, strip.bottom - tall, pitch - 2.0, tall),
                1.5,
                colour.faded(0.75),
            );
            if is_alone && histogram.counts.iter().position(|&other| other == tallest) == Some(bin) {
                let text = format::counted(count as usize, "weight");
                sketch.tag(
                    &text,
                    (left + pitch / 2.0, strip.bottom - tall - 12.0),
                    Label::new(palette.ink2),
                    palette.bg,
                );
            }
        }
        sketch.rule((rect.left, strip.bottom), (rect.right, strip.bottom), palette.line);
        if !is_alone {
            let y = strip.top + (height / 2.0).min(16.0);
            sketch.text(&style.name, (rect.left, y), Label::new(style.ink).sized(14.0).bold());
            let zeros = format!("{} about zero", format::count(histogram.about_zero as u64));
            sketch.text(&zeros, (rect.right, y), Label::new(style.ink).right());
        }
    }
    sketch.x_axis(&whole, &[-1.0, -0.5, 0.0, 0.5, 1.0].map(|share| share * reach));
}
