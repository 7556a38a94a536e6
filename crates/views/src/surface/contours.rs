//! The error surface from above.

use downhill_common::{Bounds, extent, format};
use downhill_plots::{Bitmap, Frame, Label, Pen, Point, Rect, Sketch};

use super::bands::{Bands, tints};
use super::paths::{Paths, distance};
use super::{SurfaceData, Terrain};
use crate::summary::ComparedResult;

/// Both weights have the same scale, so that the gradient crosses the contours at right angles. The view
/// holds the terrain's focus, and as much more as fills the area.
pub fn frame(area: Rect, terrain: &Terrain) -> Frame {
    let beside = |margin: f64| frame_in(area.inset(margin, 2.0, 1.0, 26.0), terrain);
    beside(beside(36.0).y.margin(60.0).max(36.0))
}

fn frame_in(room: Rect, terrain: &Terrain) -> Frame {
    let length = |(low, high): (f64, f64)| high - low;
    let scale = (room.width() / length(terrain.focus.x)).min(room.height() / length(terrain.focus.y));
    let side = |pixels: f64, focus: (f64, f64), whole: (f64, f64)| {
        let shown = (pixels / scale).min(length(whole));
        let low = ((focus.0 + focus.1 - shown) / 2.0).min(whole.1 - shown).max(whole.0);
        (low, low + shown)
    };
    let x = side(room.width(), terrain.focus.x, terrain.bounds.x);
    let y = side(room.height(), terrain.focus.y, terrain.bounds.y);
    Frame::new(Rect::around(room.centre(), scale * length(x), scale * length(y)), Bounds { x, y })
}

pub fn ground(sketch: &mut Sketch, terrain: &Terrain) {
    let (palette, frame) = (sketch.palette, frame(sketch.area, terrain));
    let (rect, tints) = (frame.rect, tints(&palette));
    let corners = [rect.left, rect.right].map(|x| [rect.top, rect.bottom].map(|y| frame.value((x, y))));
    let highest = extent(corners.as_flattened().iter().map(|&corner| terrain.height_at(corner))).1;
    let bands = Bands::new(terrain, if terrain.is_bowl { highest.max(1e-9) } else { 1.0 });
    let [(left, top), (right, bottom)] = [corners[0][0], corners[1][1]].map(|corner| terrain.shares(corner));
    let (width, height) = (rect.width() as usize, rect.height() as usize);
    let mut rgba = Vec::with_capacity(4 * width * height);
    for row in 0..height {
        let down = top + (bottom - top) * (row as f64 + 0.5) / height as f64;
        for column in 0..width {
            let across = left + (right - left) * (column as f64 + 0.5) / width as f64;
            let depth = bands.depth(Terrain::read(&terrain.heights, across, down));
            let [red, green, blue] = tints[(10.0 + 56.0 * depth * depth) as usize];
            rgba.extend([red, green, blue, 255]);
        }
    }
    sketch.image(rect, 12.0, &Bitmap { width, rgba, is_smooth: true });
    for line in terrain.rings.iter().flat_map(|ring| &ring.lines) {
        sketch.curve(&frame, line.pairs(), Pen::new(palette.accent.faded(0.27), 1.0));
    }
    sketch.line(&rect.outline(12.0), Pen::new(palette.line, 1.0));

    let (label, name) = (Label::new(palette.ink2), Label::new(palette.ink).sized(15.0).right());
    let mut ticks = frame.x.ticks(56.0);
    ticks.retain(|&tick| frame.x.pixel(tick) < rect.right - 46.0);
    sketch.x_labels(frame.x, &ticks, rect.bottom + 16.0);
    for tick in frame.y.ticks(60.0).into_iter().filter(|&tick| frame.y.pixel(tick) > rect.top + 28.0) {
        sketch.text(&format::axis_value(tick), (rect.left - 8.0, frame.y.pixel(tick)), label.right());
    }
    sketch.text(&terrain.names[0], (rect.right, rect.bottom + 14.0), name);
    let overhang = (sketch.text_width(&terrain.names[1], name) + 6.0 - rect.left).max(0.0);
    sketch.text(&terrain.names[1], (rect.left - 6.0 + overhang, rect.top + 8.0), name);
}

/// `terrain` is the one that has been drawn, which stays fixed while the start is dragged.
pub fn runs(sketch: &mut Sketch, terrain: &Terrain, data: &SurfaceData, compared: &[ComparedResult]) {
    let (palette, frame) = (sketch.palette, frame(sketch.area, terrain));
    let place = |point| frame.pixel(point);
    let mut paths = Paths::new(Bounds { x: frame.x.span, y: frame.y.span }, frame.rect.grown(-3.0), &place);
    paths.draw(sketch, data, compared);
    let arrow = paths.find(data.now).and_then(|from| gradient_arrow(sketch, terrain, from, data.gradient));
    for &at in arrow.iter().flatten() {
        paths.keep_clear(Rect::around(at, 4.0, 4.0));
    }
    let lowest = terrain.lowest.and_then(|lowest| paths.find(lowest));
    paths.mark_ends(sketch, data);
    if let Some(&tip) = arrow.iter().flatten().rfind(|&&at| frame.rect.contains(at)) {
        paths.name(sketch, "gradient", &[tip], Label::new(palette.classes[0]).bold(), 7.0);
    }
    if let Some((x, y)) = lowest {
        for pen in [Pen::new(palette.bg, 5.0), Pen::new(palette.ink, 2.0)] {
            sketch.line(&[(x - 5.0, y - 5.0), (x + 5.0, y + 5.0)], pen);
            sketch.line(&[(x - 5.0, y + 5.0), (x + 5.0, y - 5.0)], pen);
        }
        let name = if terrain.is_bowl { "lowest error" } else { "lowest in view" };
        let rect = paths.name(
            sketch,
            name,
            &[(x, y)],
            Label::new(palette.ink),
            (0.16 * frame.rect.height()).min(56.0),
        );
        let end = rect.grown(3.0).nearest((x, y));
        paths.keep_clear(Rect::around(((x + end.0) / 2.0, (y + end.1) / 2.0), 4.0, (y - end.1).abs() / 2.0));
        let clear = 9.0 / distance((x, y), end).max(9.0);
        sketch.line(&[(x + (end.0 - x) * clear, y + (end.1 - y) * clear), end], Pen::new(palette.ink2, 1.0));
    }
    paths.name_paths(sketch);
}

/// Points uphill, and is longer where it is steeper. Returns points along it, unless the gradient is about zero.
fn gradient_arrow(
    sketch: &mut Sketch,
    terrain: &Terrain,
    from: Point,
    (dx, dy): Point,
) -> Option<[Point; 4]> {
    let steepness = distance((dx, dy), (0.0, 0.0));
    let usual = (terrain.errors.1 - terrain.errors.0) / (terrain.bounds.x.1 - terrain.bounds.x.0);
    if !steepness.is_finite() || steepness <= 0.01 * usual {
        return None;
    }
    let (length, (dx, dy)) =
        (32.0 + 34.0 * steepness / (steepness + usual), (dx / steepness, -dy / steepness));
    let at = |along: f64, aside: f64| (from.0 + along * dx - aside * dy, from.1 + along * dy + aside * dx);
    let (colour, neck) = (sketch.palette.classes[0], length - 9.0);
    sketch.line(&[from, at(neck + 1.0, 0.0)], Pen::new(colour, 2.25));
    sketch.fill(&[at(length, 0.0), at(neck, 5.0), at(neck, -5.0)], colour);
    Some([0.4, 0.6, 0.8, 1.0].map(|share| at(share * length, 0.0)))
}
