//! The network with its signals. The wires are drawn here; the tags are placed here and typeset by the page.

use downhill_common::sorted_by;
use downhill_plots::{Label, Pen, Point, Rect, Sketch};

use super::neuron::chart_symbol;
use super::{Diagram, Flow, Role, Tag, Wire};

const COLUMN_WIDTH: f64 = 104.0;
const ROW_HEIGHT: f64 = 76.0;
/// From this pitch on, a bias fits above its unit. Below it, the bias shares a line with δ.
const ROOMY_ROW: f64 = 104.0;

/// What a bias and δ take, stacked beyond their unit, from its middle.
const STACK: f64 = 70.0;

pub struct SignalsGeometry<'a> {
    diagram: &'a Diagram,
    /// What the units take, without the headings and the targets.
    net: Rect,
    pitch: f64,
    gap: f64,
    pub radius: f64,
    /// There is no room for the weights' symbols.
    pub is_narrow: bool,
    /// Two rows with no room between them have their biases and δs on the outside.
    is_outward: bool,
}

impl Tag {
    fn is_folded(&self) -> bool {
        self.classes.contains("folded")
    }
}

fn has(diagram: &Diagram, role: Role) -> bool {
    diagram.tags.iter().any(|tag| tag.role == role)
}

fn rows(diagram: &Diagram) -> f64 {
    diagram.columns.iter().map(|column| column.rows).max().unwrap_or(1) as f64
}

fn heading_height(diagram: &Diagram) -> f64 {
    if diagram.is_abridged { 44.0 } else { 30.0 }
}

/// The least width and height in which nothing overlaps.
pub fn least_size(diagram: &Diagram) -> Point {
    let height = if rows(diagram) == 2.0 { 2.0 * STACK + 78.0 } else { ROW_HEIGHT * rows(diagram) };
    (COLUMN_WIDTH * diagram.columns.len() as f64 + 30.0, heading_height(diagram) + height)
}

fn along(from: Point, to: Point, share: f64) -> Point {
    (from.0 + share * (to.0 - from.0), from.1 + share * (to.1 - from.1))
}

impl<'a> SignalsGeometry<'a> {
    pub fn new(area: Rect, diagram: &'a Diagram) -> Self {
        let gaps = diagram.columns.len().max(2) as f64 - 1.0;
        // Between two close rows, tags can only pass each other side by side.
        let is_squat = rows(diagram) == 2.0 && area.height() < 290.0;
        let is_narrow = area.width() < (if is_squat { 400.0 } else { 230.0 } * gaps + 200.0).max(600.0);
        let targets = if !has(diagram, Role::Target) {
            0.0
        } else if is_narrow {
            44.0
        } else {
            158.0
        };
        let side = if is_narrow { 30.0 } else { 86.0 };
        let net = area.inset(side, heading_height(diagram), side + 12.0 + targets, 4.0);
        let (pitch, gap) = (
            (net.height() / rows(diagram)).min(if is_narrow { 150.0 } else { 220.0 }),
            (net.width() / gaps).min(460.0),
        );
        let spare = (net.width() - gap * gaps) / 2.0;
        let is_outward = rows(diagram) == 2.0 && (is_narrow || pitch < ROOMY_ROW + 30.0);
        let around = if pitch >= ROOMY_ROW { 58.0 } else { 26.0 };
        let radius = ((pitch - around) / 2.0).clamp(24.0, if is_narrow || is_outward { 26.0 } else { 43.0 });
        let pitch = if is_outward { (net.height() - 2.0 * STACK).min(180.0) } else { pitch };
        Self { diagram, net: net.inset(spare, 0.0, spare, 0.0), pitch, gap, radius, is_narrow, is_outward }
    }

    fn is_roomy(&self) -> bool {
        self.pitch >= ROOMY_ROW || self.is_outward
    }

    /// What the units take, with their biases and δs.
    fn height(&self) -> f64 {
        if self.is_outward { self.pitch + 2.0 * STACK } else { self.pitch * rows(self.diagram) }
    }

    fn unit(&self, column: usize, row: usize) -> Point {
        let from_middle = row as f64 - (self.diagram.columns[column].rows as f64 - 1.0) / 2.0;
        let lift = if self.is_roomy() { 0.0 } else { 11.0 };
        (self.net.left + self.gap * column as f64, self.net.centre().1 + from_middle * self.pitch - lift)
    }

    fn ends(&self, wire: &Wire) -> (Point, Point) {
        (self.unit(wire.column - 1, wire.from), self.unit(wire.column, wire.to))
    }

    /// The middles of the targets' column and the errors'.
    fn margins(&self) -> (f64, f64) {
        let (targets, errors) = if self.is_narrow { (62.0, 62.0) } else { (130.0, 208.0) };
        (self.net.right + targets, self.net.right + errors)
    }

    /// The middle of every tag that is drawn. The weights' come first in the list, but are placed last, around the others:
    /// the lit ones, and then as many more as there is room for.
    pub fn tags(&self) -> Vec<Option<Point>> {
        let Diagram { tags, wires, .. } = self.diagram;
        let is_fixed = |at: usize| at >= wires.len() && !tags[at].is_folded();
        let mut placed: Vec<_> =
            (0..tags.len()).map(|at| is_fixed(at).then(|| self.fixed_spot(&tags[at]))).collect();
        let rank = |&at: &usize| {
            -(["chosen", "lit"].iter().filter(|class| tags[at].classes.contains(*class)).count() as f64)
        };
        for index in sorted_by((0..wires.len()).filter(|&at| !tags[at].is_folded()), rank) {
            let taken: Vec<Rect> =
                tags.iter().zip(&placed).filter_map(|(tag, spot)| Some(self.extent(tag, (*spot)?))).collect();
            placed[index] = self.clearest_spot(&wires[index], &tags[index], &taken);
        }
        placed
    }

    /// About the room that `www/styles/steps.css` gives a tag.
    fn extent(&self, tag: &Tag, spot: Point) -> Rect {
        let digits = 7.6 * tag.value.chars().count() as f64;
        match (tag.role, self.is_narrow) {
            (Role::Unit, true) => Rect::around(spot, (2.0 * self.radius).max(56.0), 2.0 * self.radius),
            (Role::Unit, false) => Rect::around(spot, (2.0 * self.radius).max(62.0), 2.0 * self.radius),
            (Role::Weight | Role::Bias, true) => Rect::around(spot, digits + 10.0, 24.0),
            (Role::Weight | Role::Bias, false) => Rect::around(spot, digits + 54.0, 24.0),
            _ => Rect::around(spot, digits + 24.0, 18.0),
        }
    }

    fn fixed_spot(&self, tag: &Tag) -> Point {
        let ((x, y), (targets, errors)) = (self.unit(tag.column, tag.row), self.margins());
        let reach = self.radius + if self.is_roomy() && !self.is_outward { 17.0 } else { 13.0 };
        let is_stacked = self.is_outward && self.diagram.columns[tag.column].rows == 2;
        let outwards = if tag.row == 0 { -1.0 } else { 1.0 };
        let is_its_bias =
            |other: &Tag| (other.role, other.column, other.row) == (Role::Bias, tag.column, tag.row);
        let has_bias = self.diagram.tags.iter().any(|other| is_its_bias(other) && !other.is_folded());
        let shares_line = has_bias && has(self.diagram, Role::Delta) && !self.is_roomy();
        let shift = if !shares_line {
            0.0
        } else if self.is_narrow {
            34.0
        } else {
            48.0
        };
        match tag.role {
            Role::Weight | Role::Unit => (x, y),
            Role::Bias if is_stacked => (x, y + outwards * reach),
            Role::Delta if is_stacked => (x, y + outwards * (reach + if has_bias { 22.0 } else { 0.0 })),
            Role::Bias if self.is_roomy() => (x, y - reach),
            Role::Bias => (x - shift, y + reach),
            Role::Delta => (x + shift, y + reach),
            Role::Target if self.is_narrow => (targets, y - 12.0),
            Role::Target => (targets, y),
            Role::Error if self.is_narrow => (errors, y + 16.0),
            Role::Error => (errors, y),
        }
    }

    /// Where along a wire its tag hides no other tag, and fewest other wires.
    fn clearest_spot(&self, wire: &Wire, tag: &Tag, taken: &[Rect]) -> Option<Point> {
        let (from, to) = self.ends(wire);
        let overlap = |a: Rect, b: Rect| {
            (a.right.min(b.right) - a.left.max(b.left)).max(0.0)
                * (a.bottom.min(b.bottom) - a.top.max(b.top)).max(0.0)
        };
        let covered = |spot: Point, margin: f64| {
            let own = self.extent(tag, spot).grown(margin);
            taken.iter().map(|&other| overlap(own, other)).sum::<f64>()
        };
        let clutter = |share: f64| {
            let others =
                self.diagram.wires.iter().filter(|other| other.column == wire.column && *other != wire);
            let nearness = |(a, b)| (30.0 - (along(a, b, share).1 - along(from, to, share).1).abs()).max(0.0);
            covered(along(from, to, share), 6.0)
                + 3.0 * others.map(|other| nearness(self.ends(other))).sum::<f64>()
        };
        // Where two wires cross, a tag could be either's. Failing all else, they stand one above the other.
        let is_crossed = self.is_outward && (from.1 - to.1).abs() > 0.9 * self.pitch;
        let is_free =
            |&share: &f64| !(is_crossed && share == 0.5) && covered(along(from, to, share), 0.0) == 0.0;
        let shares = [0.5, 0.33, 0.67, 0.41, 0.59, 0.26, 0.74].into_iter().filter(is_free);
        let stacked = Some((along(from, to, 0.46).0, along(from, to, 1.0 / 3.0).1));
        let stacked = stacked.filter(|&spot| is_crossed && covered(spot, 0.0) == 0.0);
        let clearest =
            shares.min_by(|&a, &b| clutter(a).total_cmp(&clutter(b))).map(|share| along(from, to, share));
        if self.gap < 170.0 && self.pitch < 110.0 { stacked.or(clearest) } else { clearest.or(stacked) }
    }
}

pub fn draw(sketch: &mut Sketch, diagram: &Diagram) {
    let (palette, geometry) = (sketch.palette, SignalsGeometry::new(sketch.area, diagram));
    let top = geometry.net.centre().1 - geometry.height() / 2.0 - heading_height(diagram);
    let label = Label::new(palette.ink2).sized(if geometry.is_narrow { 13.0 } else { 14.0 }).centred();
    for (column, heading) in diagram.columns.iter().enumerate() {
        let x = geometry.unit(column, 0).0;
        if heading.is_downstream {
            let half = if geometry.is_narrow {
                38.0
            } else if geometry.is_roomy() {
                68.0
            } else {
                96.0
            };
            let first = if geometry.is_narrow { top + heading_height(diagram) - 3.0 } else { top + 1.0 };
            let rect =
                Rect { left: x - half, top: first, right: x + half, bottom: geometry.net.bottom - top + 3.0 };
            sketch.block(rect, 18.0, palette.accent.faded(0.55));
            sketch.block(rect.grown(-1.25), 17.0, palette.bg.mixed(palette.soft, 0.6));
        }
        let style = Label { colour: palette.accent, ..label.bold() };
        for (text, line) in heading.title.lines().zip(0..) {
            let style = if heading.is_downstream && line == 0 { style } else { label };
            sketch.text(text, (x, top + 16.0 + 16.0 * f64::from(line)), style);
        }
    }
    if has(diagram, Role::Target) && !geometry.is_narrow {
        sketch.text("Target", (geometry.margins().0, top + 16.0), label);
        sketch.text("$t − o$", (geometry.margins().1, top + 16.0), label);
    } else if has(diagram, Role::Target) {
        sketch.text("$t$", (geometry.margins().0 + 6.0, top + 16.0), label);
    }
    let spots = geometry.tags();
    for wanted in [false, true] {
        for ((wire, tag), &spot) in diagram.wires.iter().zip(&diagram.tags).zip(&spots) {
            if tag.classes.contains("lit") == wanted {
                draw_wire(sketch, &geometry, wire, wanted, spot);
            }
        }
    }
}

/// The tags, for a saved chart.
pub fn plain_tags(sketch: &mut Sketch, diagram: &Diagram) {
    let (palette, geometry) = (sketch.palette, SignalsGeometry::new(sketch.area, diagram));
    let label = Label::new(palette.ink).centred();
    let drawn = diagram.tags.iter().zip(geometry.tags()).filter_map(|(tag, spot)| Some((tag, spot?)));
    for (Tag { role, symbol, value, .. }, (x, y)) in drawn {
        let symbol = chart_symbol(symbol);
        match role {
            Role::Unit => {
                sketch.dot((x, y), geometry.radius, palette.rail);
                sketch.ring((x, y), geometry.radius, Pen::new(palette.ghost, 1.25));
                sketch.text(&symbol, (x, y - 10.0), label);
                sketch.text(value, (x, y + 9.0), label.bold());
            }
            Role::Target | Role::Error => sketch.tag(value, (x, y), label, palette.rail),
            Role::Weight | Role::Bias if geometry.is_narrow => sketch.tag(value, (x, y), label, palette.rail),
            _ => sketch.tag(&format!("{symbol} {value}"), (x, y), label, palette.rail),
        }
    }
}

fn draw_wire(sketch: &mut Sketch, geometry: &SignalsGeometry, wire: &Wire, is_lit: bool, tag: Option<Point>) {
    let (from, to) = geometry.ends(wire);
    let colour = sketch.palette.vivid[usize::from(wire.weight >= 0.0)];
    let width = (1.6 + 1.2 * wire.weight.abs()).min(4.0) + if is_lit { 0.75 } else { 0.0 };
    sketch.line(&[from, to], Pen::new(if is_lit { colour } else { colour.faded(0.42) }, width));
    let (start, end) = match wire.flow {
        Flow::Still => return,
        Flow::Forwards => (from, to),
        Flow::Backwards => (to, from),
    };
    let length = (end.0 - start.0).hypot(end.1 - start.1);
    let (dx, dy) = ((end.0 - start.0) / length, (end.1 - start.1) / length);
    let inset = (geometry.radius + if geometry.is_narrow { 8.0 } else { 38.0 }) / length;
    for (x, y) in [inset, 0.58, 1.0 - inset].map(|share| along(start, end, share)) {
        if tag.is_none_or(|tag| {
            !Rect::around(tag, if geometry.is_narrow { 56.0 } else { 124.0 }, 44.0).contains((x, y))
        }) {
            let barb = |side: f64| (x - 4.0 * dx + 7.0 * side * dy, y - 4.0 * dy - 7.0 * side * dx);
            sketch.line(&[barb(1.0), (x + 4.0 * dx, y + 4.0 * dy), barb(-1.0)], Pen::new(colour, 2.25));
        }
    }
}
