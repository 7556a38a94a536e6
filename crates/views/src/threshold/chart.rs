//! The outputs of each true class as a histogram. The threshold cuts them into the cells of a confusion matrix.

use downhill_common::{Bounds, extent, format};
use downhill_plots::{Frame, Label, Pen, Rect, Sketch};

use super::Decisions;

const OUTCOMES: [[&str; 2]; 2] = [["true negative", "false positive"], ["false negative", "true positive"]];
const LINE: f64 = 18.0;

pub fn draw(sketch: &mut Sketch, data: &Decisions, threshold: f64) {
    let (palette, area) = (sketch.palette, sketch.area);
    let frame = Frame::new(area.inset(6.0, 0.0, 6.0, 26.0), Bounds { x: (0.0, 1.0), y: (0.0, 1.0) });
    let (rect, cut) = (frame.rect, frame.x.pixel(threshold));
    let strip = |class: usize| {
        Rect::new(
            rect.left,
            rect.top + (1 - class) as f64 * rect.height() / 2.0,
            rect.width(),
            rect.height() / 2.0,
        )
    };
    for (class, bins) in data.histograms.iter().enumerate() {
        let (strip, colour) = (strip(class), palette.of_class(class));
        let (pitch, tallest) = (rect.width() / bins.len() as f64, extent(bins.iter().copied()).1);
        for (bin, &count) in bins.iter().enumerate().filter(|(_, count)| **count > 0.0) {
            let (left, height) = (
                rect.left + bin as f64 * pitch,
                ((strip.height() - 2.0 * LINE - 10.0) * count / tallest).max(1.5),
            );
            sketch.block(
                Rect::new(left + 1.0, strip.bottom - height, pitch - 2.0, height),
                1.5,
                colour.faded(0.75),
            );
        }
        sketch.rule((rect.left, strip.bottom), (rect.right, strip.bottom), palette.line);
        sketch.line(&[(cut, strip.top + 2.0 * LINE + 6.0), (cut, strip.bottom)], Pen::new(palette.ink, 2.0));

        let name = Label::new(palette.legible(colour)).bold().verbatim();
        sketch.name(
            &format!("Truly {}", data.names[class]),
            (rect.left, strip.top + 13.0),
            rect.width(),
            name,
        );
        let [below, above] =
            [0, 1].map(|side| format::counted(data.counts[class][side] as usize, OUTCOMES[class][side]));
        let (y, label) = (strip.top + 13.0 + LINE, Label::new(palette.ink2));
        sketch.name(&below, (rect.left, y), rect.width() / 2.0, label);
        sketch.name(&above, (rect.right, y), rect.width() / 2.0, label.right());
    }
    sketch.x_axis(&frame, &[0.0, 0.25, 0.5, 0.75, 1.0]);
}
