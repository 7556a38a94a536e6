//! The network diagram: a heat map for each unit, an edge for each weight, and a badge for each bias.

use downhill_common::{Heatmap, format, sorted_by};
use downhill_plots::{Bitmap, Label, Palette, Pen, Point, Rect, Sketch};
use downhill_run::Health;

use super::{NetworkData, Unit};

/// Where each drawn unit goes, column by column.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct NetworkGeometry {
    pub tiles: Vec<Vec<Rect>>,
    /// From one column to the next.
    pub spacing: f64,
}

/// A unit by its column and row, and one of its weights, where 0 is the bias.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Spot {
    pub column: usize,
    pub row: usize,
    pub input: Option<usize>,
}

impl NetworkGeometry {
    pub fn new(area: Rect, data: &NetworkData) -> Self {
        let last = data.columns.len() - 1;
        let has_long_name = data.columns[0].units.iter().any(|unit| unit.name.len() > 5);
        let longest_caption = data.columns[0].units.iter().map(|unit| unit.caption.chars().count()).max();
        let captions = (7.0 * longest_caption.unwrap_or(0) as f64 + 8.0).min(0.24 * area.width());
        let area = area.inset(captions.max(if has_long_name { 50.0 } else { 28.0 }), 3.0, 3.0, 4.0);
        let roomy = (area.height() / 380.0).clamp(1.0, 1.5);
        let sizes = data.columns.iter().enumerate().map(|(column, drawn)| {
            let slots = drawn.units.len() as f64 + if drawn.total > drawn.units.len() { 0.6 } else { 0.0 };
            let most = roomy * if column == last { 64.0 } else { 48.0 };
            let side = (area.height() / slots * 0.84).min(most).min(area.width() / (last + 1) as f64 * 0.55);
            (side.floor(), ((area.height() - side) / (slots - 1.0).max(1.0)).min(side * 2.7), slots)
        });
        let sizes: Vec<_> = sizes.collect();
        let (from, to) = (area.left + sizes[0].0 / 2.0, area.right - sizes[last].0 / 2.0);
        let spacing = ((to - from) / last as f64).min(380.0);
        let first = (from + to - spacing * last as f64) / 2.0;
        let tiles =
            sizes.iter().zip(&data.columns).enumerate().map(|(column, (&(side, pitch, slots), drawn))| {
                let top = area.centre().1 - pitch * (slots - 1.0) / 2.0 - side / 2.0;
                let left = (first + spacing * column as f64 - side / 2.0).round();
                (0..drawn.units.len())
                    .map(|row| Rect::new(left, (top + pitch * row as f64).round(), side, side))
                    .collect()
            });
        Self { tiles: tiles.collect(), spacing }
    }

    /// The curve of the weight from row `source` of the column before. Edges fan out along a tile's side.
    fn edge(&self, column: usize, row: usize, source: usize) -> Vec<Point> {
        let (sources, units) = (&self.tiles[column - 1], &self.tiles[column]);
        let fanned = |tile: Rect, at: usize, among: usize| {
            let step = (0.42 * tile.height() / among as f64).min(3.0)
                * f64::from(u8::from(sources.len() != units.len()));
            tile.centre().1 + step * (at as f64 - (among - 1) as f64 / 2.0)
        };
        let from = (sources[source].right + 2.0, fanned(sources[source], row, units.len()));
        let to = (units[row].left - 2.0, fanned(units[row], source, sources.len()));
        let along = |step: u8| {
            let t = f64::from(step) / 20.0;
            let (across, down) = (1.5 * t * (1.0 - t) + t * t * t, t * t * (3.0 - 2.0 * t));
            (from.0 + (to.0 - from.0) * across, from.1 + (to.1 - from.1) * down)
        };
        (0..=20).map(along).collect()
    }

    fn badge(&self, column: usize, row: usize) -> Point {
        (self.tiles[column][row].left + 1.0, self.tiles[column][row].top + 2.0)
    }

    fn units(&self) -> impl Iterator<Item = (usize, usize)> {
        (1..self.tiles.len()).flat_map(|column| (0..self.tiles[column].len()).map(move |row| (column, row)))
    }

    /// The weight nearest to a point, if one is near enough.
    pub fn weight_at(&self, (x, y): Point) -> Option<Spot> {
        let mut nearest = (9.0, None);
        for (column, row) in self.units() {
            let edges =
                (0..self.tiles[column - 1].len()).map(|source| (source + 1, self.edge(column, row, source)));
            for (input, points) in edges.filter(|(_, points)| (points[0].0..points[20].0).contains(&x)) {
                let at = points.partition_point(|point| point.0 <= x).clamp(1, 20);
                let ((x0, y0), (x1, y1)) = (points[at - 1], points[at]);
                let distance = ((x1 - x0) * (y - y0) - (y1 - y0) * (x - x0)).abs() / (x1 - x0).hypot(y1 - y0);
                if distance < nearest.0 {
                    nearest = (distance, Some(Spot { column, row, input: Some(input) }));
                }
            }
        }
        nearest.1
    }
}

/// A grid over the plane is blended, and an image keeps its pixels.
fn heat_map(palette: &Palette, map: &Heatmap) -> Bitmap {
    Bitmap { is_smooth: map.width > 28 || map.width == 10, ..palette.paint(map, palette.vivid, 0.75) }
}

/// `lit` is the unit or weight that is pointed at or selected, and `caption` names that weight.
pub fn draw(sketch: &mut Sketch, data: &NetworkData, lit: Option<Spot>, caption: &str) {
    let (palette, geometry) = (sketch.palette, NetworkGeometry::new(sketch.area, data));
    let unit = |column: usize, row: usize| &data.columns[column].units[row];
    let edges: Vec<(usize, usize, usize, f64)> = (geometry.units())
        .flat_map(|(column, row)| {
            unit(column, row).edges.iter().enumerate().map(move |(source, &w)| (column, row, source, w))
        })
        .collect();
    let edges = sorted_by(edges, |&(.., weight)| weight.abs());
    let width = |weight: f64| (0.6 + 0.85 * weight.abs()).min(4.5);
    for &(column, row, source, weight) in &edges {
        let touches = |spot: Spot| [(column, row), (column - 1, source)].contains(&(spot.column, spot.row));
        let is_dropped =
            [unit(column, row), unit(column - 1, source)].iter().any(|unit| unit.health == Health::Dropped);
        let emphasis = if is_dropped || lit.is_some_and(|spot| !touches(spot)) { 0.22 } else { 1.0 };
        let opacity = (0.2 + 0.32 * weight.abs()).min(0.92) * emphasis;
        sketch.line(
            &geometry.edge(column, row, source),
            Pen::new(palette.edge(weight).faded(opacity), width(weight)),
        );
    }

    for (column, (drawn, tiles)) in data.columns.iter().zip(&geometry.tiles).enumerate() {
        for (row, (unit, &tile)) in drawn.units.iter().zip(tiles).enumerate() {
            draw_unit(sketch, unit, tile);
            if let Some(value) = unit.value {
                let (text, label) = (
                    format::fixed(value, if value.abs() < 100.0 { 2 } else { 0 }),
                    Label::new(palette.ink).bold(),
                );
                let width = sketch.text_width(&text, label) + 6.0;
                sketch.block(Rect::around(tile.centre(), width, 17.0), 5.0, palette.bg.faded(0.88));
                sketch.text(&text, tile.centre(), label.centred());
            }
            if let Some(bias) = unit.bias {
                let (at, radius) =
                    (geometry.badge(column, row), (2.0 + 0.8 * bias.abs()).min(4.5).min(tile.width() / 6.0));
                sketch.marker(
                    usize::from(bias >= 0.0),
                    at,
                    radius,
                    if bias == 0.0 { palette.ghost } else { palette.signed(bias) },
                    false,
                );
            }
        }
        // Where there is no room for this, the layer's heading still counts its units.
        let last = tiles.last().filter(|last| last.bottom + 20.0 <= sketch.area.bottom);
        if let (Some(last), hidden @ 1..) = (last, drawn.total - drawn.units.len()) {
            let more = format!(
                "+{}{}",
                format::count(hidden as u64),
                if geometry.spacing > 90.0 { " more" } else { "" }
            );
            sketch.text(&more, (last.centre().0, last.bottom + 14.0), Label::new(palette.ink2).centred());
        }
    }

    let is_lit = |&&(column, row, source, _): &&(usize, usize, usize, f64)| {
        lit == Some(Spot { column, row, input: Some(source + 1) })
    };
    if let Some(&(column, row, source, weight)) = edges.iter().find(is_lit) {
        let (curve, colour) = (geometry.edge(column, row, source), palette.signed(weight));
        sketch.line(&curve, Pen::new(palette.bg, width(weight) + 5.0));
        sketch.line(&curve, Pen::new(colour, width(weight) + 1.5));
        sketch.tag(
            &format!("{caption} = {}", format::fixed(weight, 3)),
            curve[10],
            Label::new(palette.bg).bold(),
            colour,
        );
    }
}

/// One unit's heat map over the whole sketch.
pub fn enlarged(sketch: &mut Sketch, unit: &Unit) {
    let (palette, area) = (sketch.palette, sketch.area);
    sketch.image(area, 8.0, &heat_map(&palette, &unit.map));
    let name = if unit.name.is_empty() { format!("o_{{{}}}", unit.number) } else { unit.name.clone() };
    let state = match unit.health {
        Health::Working => "",
        Health::Dead => " is dead",
        Health::Saturated => " is saturated",
        Health::Dropped => " is dropped",
    };
    let text = format!("${name}${state}");
    sketch.within(area.grown(-6.0), |sketch| {
        sketch.tag(&text, (0.0, 17.0), Label::new(palette.ink).sized(14.0), palette.bg.faded(0.9))
    });
}

fn draw_unit(sketch: &mut Sketch, unit: &Unit, tile: Rect) {
    let (palette, radius) = (sketch.palette, (tile.width() / 5.0).min(10.0));
    sketch.image(tile, radius, &heat_map(&palette, &unit.map));
    sketch.line(&tile.grown(-0.5).outline(radius), Pen::new(palette.ink.faded(0.08), 1.0));
    if !unit.caption.is_empty() {
        let (end, label) = (tile.left - 7.0, Label::new(palette.ink).right());
        sketch.name(&unit.caption, (end, tile.centre().1), end - sketch.area.left, label);
    } else if !unit.name.is_empty() {
        sketch.text(
            &format!("${}$", unit.name),
            (tile.left - 7.0, tile.centre().1),
            Label::new(palette.ink).sized(16.0).right(),
        );
    }
    let (inner, pen) = (tile.grown(-0.3 * tile.width()), Pen::new(palette.ink2, 2.0));
    match unit.health {
        Health::Working => {}
        Health::Dropped => {
            sketch.block(tile.grown(0.5), radius, palette.bg.faded(0.85));
            sketch.line(&[(inner.left, inner.bottom), (inner.right, inner.top)], pen);
        }
        Health::Dead => {
            sketch.block(tile, radius, palette.line);
            sketch.line(&[(inner.left, inner.top), (inner.right, inner.bottom)], pen);
            sketch.line(&[(inner.left, inner.bottom), (inner.right, inner.top)], pen);
        }
        Health::Saturated => {
            let at = (tile.right - 2.0, tile.bottom - 2.0);
            sketch.marker(1, at, 6.0, palette.ink2, false);
            sketch.line(&[(at.0 - 3.0, at.1), (at.0 + 3.0, at.1)], Pen::new(palette.bg, 1.75));
        }
    }
}
