//! The example, the kernel and the feature map, joined by lines at the kernel's position.

use downhill_common::{Heatmap, format};
use downhill_plots::{Label, Pen, Point, Rect, Sketch};

use super::KernelData;

const TITLE: f64 = 22.0;

/// Where the example, the kernel and the map go: side by side, or one below another if each is a single row.
fn places(area: Rect, data: &KernelData) -> [Rect; 3] {
    let parts = [&data.image, &data.kernel, &data.map];
    if data.image.height() == 1 {
        let (cell, pitch) =
            ((area.width() / data.image.width as f64).min(48.0), (area.height() / 3.0).min(110.0));
        let left = area.centre().0 - cell * data.image.width as f64 / 2.0;
        let offsets = [0.0, data.corner.0 as f64, (data.kernel.width - 1) as f64 / 2.0];
        return [0, 1, 2].map(|at| {
            let top = area.centre().1 + pitch * (at as f64 - 1.5) + TITLE;
            Rect::new(
                left + cell * offsets[at],
                top,
                cell * parts[at].width as f64,
                cell.min(pitch - TITLE - 4.0),
            )
        });
    }
    let (room, gap) = (area.inset(0.0, TITLE, 0.0, 2.0), 0.05 * area.width());
    let side = ((room.width() - 2.0 * gap) / 3.0).min(room.height());
    let sizes = [1.0, 0.9, data.map.width as f64 / data.image.width as f64];
    [0, 1, 2].map(|at| {
        let centre = (room.centre().0 + (at as f64 - 1.0) * (side + gap), room.centre().1);
        Rect::around(centre, side * sizes[at], side * sizes[at])
    })
}

/// A block of a picture's cells.
fn cells(rect: Rect, of: &Heatmap, (column, row): (usize, usize), (columns, rows): (usize, usize)) -> Rect {
    let (width, height) = (rect.width() / of.width as f64, rect.height() / of.height() as f64);
    Rect::new(
        rect.left + column as f64 * width,
        rect.top + row as f64 * height,
        columns as f64 * width,
        rows as f64 * height,
    )
}

/// The position, from 0, that a point on the example or on the map stands for.
pub fn position_at(area: Rect, data: &KernelData, (x, y): Point) -> Option<usize> {
    let [image, _, map] = places(area, data);
    let margin = ((data.kernel.width - 1) as f64 / 2.0, (data.kernel.height() - 1) as f64 / 2.0);
    let (rect, of, margin) = [(image, &data.image, margin), (map, &data.map, (0.0, 0.0))]
        .into_iter()
        .find(|(rect, ..)| rect.contains((x, y)))?;
    let column = ((x - rect.left) / rect.width() * of.width as f64 - margin.0) as usize;
    let row = ((y - rect.top) / rect.height() * of.height() as f64 - margin.1) as usize;
    Some(row.min(data.map.height() - 1) * data.map.width + column.min(data.map.width - 1))
}

pub fn draw(sketch: &mut Sketch, data: &KernelData) {
    let (palette, [image, kernel, map]) = (sketch.palette, places(sketch.area, data));
    let (label, is_row) = (Label::new(palette.ink2), data.image.height() == 1);
    for (rect, picture, ends, title) in [
        (image, &data.image, [palette.ghost, palette.ink], "Input"),
        (kernel, &data.kernel, palette.fills[..2].try_into().unwrap_or(palette.vivid), "Kernel"),
        (map, &data.map, palette.vivid, "Feature map"),
    ] {
        sketch.image(rect, 3.0, &palette.paint(picture, ends, 0.85).pixelated());
        sketch.line(&rect.outline(3.0), Pen::new(palette.line, 1.0));
        match is_row {
            true => sketch.text(title, (image.left, rect.top - 11.0), label),
            false => sketch.text(title, (rect.centre().0, image.top - 12.0), label.centred()),
        };
    }
    let window = cells(image, &data.image, data.corner, (data.kernel.width, data.kernel.height()));
    let cell = cells(map, &data.map, data.corner, (1, 1));
    for (from, to) in [(window, kernel), (kernel, cell)] {
        let links = match is_row {
            true => [
                [(from.left, from.bottom), (to.left, to.top)],
                [(from.right, from.bottom), (to.right, to.top)],
            ],
            false => [
                [(from.right, from.top), (to.left, to.top)],
                [(from.right, from.bottom), (to.left, to.bottom)],
            ],
        };
        links.iter().for_each(|link| sketch.line(link, Pen::new(palette.accent.faded(0.5), 1.25)));
    }
    for rect in [window, kernel, cell] {
        sketch.line(&rect.outline(3.0), Pen::new(palette.accent, 2.5));
    }
    if kernel.width() / data.kernel.width as f64 >= 40.0 {
        for (&weight, at) in data.weights.iter().zip(0..) {
            let cell = cells(kernel, &data.kernel, (at % data.kernel.width, at / data.kernel.width), (1, 1));
            sketch.text(&format::fixed(weight, 2), cell.centre(), Label::new(palette.ink).centred());
        }
    }
}
