//! A confusion matrix, examples with their answers, and weights as images.

use downhill_common::{Heatmap, format};
use downhill_plots::{Label, Pen, Rect, Sketch};

use super::{Features, Gallery};

const HEADING: f64 = 24.0;

/// Writes a heading and returns the room below it.
fn headed(sketch: &mut Sketch, heading: &str, rect: Rect) -> Rect {
    sketch.name(
        heading,
        (rect.left, rect.top + 9.0),
        sketch.area.right.min(rect.right + 16.0) - rect.left,
        Label::new(sketch.palette.ink2),
    );
    rect.inset(0.0, HEADING, 0.0, 0.0)
}

pub fn draw(sketch: &mut Sketch, gallery: &Gallery) {
    let (area, features) = (sketch.area, &gallery.features);
    let strip = (area.height() * if features.generated.is_empty() { 0.28 } else { 0.36 }).floor();
    let upper = area.inset(0.0, 0.0, 0.0, strip + 10.0);
    let side = (upper.height() - HEADING).min(upper.width() * if gallery.classes > 4 { 0.58 } else { 0.4 });
    let heading = if side < 145.0 { "Confusion" } else { "Confusion matrix" };
    let matrix = headed(sketch, heading, Rect::new(upper.left, upper.top, side, side + HEADING));
    sketch.within(matrix, |sketch| confusion(sketch, gallery));
    let has_codes = gallery.examples.iter().any(|example| !example.code.is_empty());
    let heading = if has_codes { "Input, hidden code" } else { "Examples" };
    let room = headed(sketch, heading, upper.inset(side + 20.0, 0.0, 0.0, 0.0));
    examples(sketch, room, gallery);
    sketch.within(Rect { top: area.bottom - strip, ..area }, |sketch| first_layer(sketch, features));
}

pub fn confusion(sketch: &mut Sketch, gallery: &Gallery) {
    let (palette, classes, whole) = (sketch.palette, gallery.classes, sketch.area.fitting(1.0));
    let is_labelled = whole.width() > 17.0 * (classes + 1) as f64;
    let margin = if is_labelled { 18.0 } else { 0.0 };
    let (rect, label) = (whole.inset(margin, margin, 0.0, 0.0), Label::new(palette.ink2).centred());
    let pitch = rect.width() / classes as f64;
    for class in (0..classes).filter(|_| is_labelled && !gallery.confusion.is_empty()) {
        let along = (class as f64 + 0.5) * pitch;
        sketch.text(&gallery.names[class], (whole.left + 6.0, rect.top + along), label);
        sketch.text(&gallery.names[class], (rect.left + along, whole.top + 7.0), label);
    }
    counts(sketch, rect, &gallery.confusion, classes);
}

/// The cells of a confusion matrix.
pub(super) fn counts(sketch: &mut Sketch, rect: Rect, confusion: &[f64], classes: usize) {
    let (palette, width, height) =
        (sketch.palette, rect.width() / classes as f64, rect.height() / classes as f64);
    for (truth, row) in confusion.chunks(classes).enumerate() {
        let total = row.iter().sum::<f64>().max(1.0);
        for (answer, &count) in row.iter().enumerate() {
            let corner = (rect.left + answer as f64 * width, rect.top + truth as f64 * height);
            let cell = Rect::new(corner.0, corner.1, width, height).grown(-0.75);
            let fill = palette.fills[usize::from(answer == truth)];
            sketch.block(cell, 3.0, palette.rail.mixed(fill, (count / total).sqrt()));
            let (text, label) = (format::count(count as u64), Label::new(palette.ink).centred());
            // The diagonal's large counts matter most, so they shrink before they are left out.
            let size = label.size * (width / sketch.text_width(&text, label)).min(1.0);
            if count > 0.0 && height > 12.0 && size >= 9.0 {
                sketch.text(&text, cell.centre(), label.sized(size));
            }
        }
    }
}

/// A row of values is drawn taller than its pixels, so that it can be seen.
fn aspect(field: &Heatmap) -> f64 {
    (field.width as f64 / field.height().max(1) as f64).min(8.0)
}

fn ink(sketch: &mut Sketch, field: &Heatmap, rect: Rect) {
    let palette = sketch.palette;
    sketch.image(rect, 3.0, &palette.paint(field, [palette.zero, palette.ink], 1.0).pixelated());
    sketch.line(&rect.outline(3.0), Pen::new(palette.line, 1.0));
}

fn examples(sketch: &mut Sketch, room: Rect, Gallery { examples, names, .. }: &Gallery) {
    let Some(first) = examples.first() else { return };
    let (palette, is_row) = (sketch.palette, first.image.height() == 1);
    let count = if is_row {
        // Rows close up before a class goes without one.
        ((room.height() / 22.0) as usize).max(names.len().min((room.height() / 13.0) as usize))
    } else {
        ((room.width() / 42.0) as usize) * ((room.height() / 56.0) as usize)
    };
    let count = count.min(examples.len());
    let gap = if is_row && room.height() < 22.0 * count as f64 { 2.0 } else { 6.0 };
    for (example, cell) in examples.iter().zip(room.cells(count, if is_row { 100.0 } else { 0.7 }, gap)) {
        let (verdict, colour) = match example.answer == example.class {
            true => (names[example.answer].clone(), palette.classes[1]),
            false => (format!("×{}", names[example.answer]), palette.classes[0]),
        };
        let label = Label::new(colour).bold();
        if !is_row {
            let image = cell.inset(0.0, 0.0, 0.0, 18.0).fitting(aspect(&example.image));
            ink(sketch, &example.image, image);
            sketch.text(&verdict, (image.centre().0, image.bottom + 10.0), label.centred());
            continue;
        }
        let row =
            Rect::around(cell.centre(), cell.width(), cell.height().min(16.0)).inset(0.0, 0.0, 26.0, 0.0);
        let code_width = (example.code.len() as f64 * 16.0).min(row.width() / 2.0);
        if !example.code.is_empty() {
            let code = palette.paint(
                &Heatmap::new(example.code.len(), example.code.iter().copied()),
                [palette.vivid[0], palette.accent],
                1.0,
            );
            sketch.image(Rect { left: row.right - code_width, ..row }, 3.0, &code.pixelated());
        }
        ink(sketch, &example.image, row.inset(0.0, 0.0, code_width + code_width.min(10.0), 0.0));
        sketch.text(&verdict, (cell.right, row.centre().1), label.right());
    }
}

/// The first layer's weights and, after pre-training, the images that the stack generates.
pub fn first_layer(sketch: &mut Sketch, features: &Features) {
    let (palette, mut area) = (sketch.palette, sketch.area);
    if let Some(first) = features.generated.first() {
        // One row of twelve, or two of six in a tall panel.
        let share = if area.height() > area.width() { 3.0 } else { 12.0 };
        let height = (area.width() / share).min(area.height() / 2.0 - HEADING) + HEADING;
        let room = headed(sketch, "Generated", Rect { top: area.bottom - height, ..area });
        for (image, cell) in
            features.generated.iter().zip(room.cells(features.generated.len(), aspect(first), 4.0))
        {
            ink(sketch, image, cell.fitting(aspect(first)));
        }
        area = area.inset(0.0, 0.0, 0.0, height + 6.0);
    }
    let Some(first) = features.weights.first() else { return };
    let room = headed(sketch, "First-layer weights", area);
    let count =
        features.weights.len().min((room.width() / 32.0) as usize * (room.height() / 28.0).max(1.0) as usize);
    // Large pixels need a wider gap, or a few filters read as one image.
    let gap = (0.1 * (room.width() * room.height() / count as f64).sqrt()).clamp(4.0, 20.0);
    for (weights, cell) in features.weights.iter().zip(room.cells(count, aspect(first), gap)) {
        sketch.image(
            cell.fitting(aspect(first)),
            3.0,
            &palette.paint(weights, palette.vivid, 1.0).pixelated(),
        );
    }
}
