//! The error surface from the side, without perspective. The floor runs from −1 to 1 east and north.

use std::f64::consts::SQRT_2;

use downhill_common::format;
use downhill_plots::{Label, Pen, Point, Rect, Sketch};

use super::paths::Paths;
use super::shading::Shading;
use super::{SurfaceData, Terrain};
use crate::summary::ComparedResult;
use crate::view::Camera;

/// The gap between the floor and the lowest ground, as a height.
const LIFT: f64 = 0.06;
const CORNERS: [Point; 4] = [(-1.0, -1.0), (1.0, -1.0), (1.0, 1.0), (-1.0, 1.0)];

pub(super) struct Projection {
    /// The sine and cosine of the turn.
    turn: (f64, f64),
    /// The middle of the floor.
    centre: Point,
    /// Pixels for a step to the right, a step away, and a height of 1.
    scales: [f64; 3],
    /// How much of the floor is drawn. A bowl overhangs it, and so can be larger.
    floor: f64,
}

/// A bowl's rim, if all of it is in view.
fn whole_rim(terrain: &Terrain) -> Option<Vec<Point>> {
    let [line] = &terrain.rings.iter().find(|ring| ring.height == 1.0 && terrain.is_bowl)?.lines[..] else {
        return None;
    };
    Some(line.pairs().collect()).filter(|rim: &Vec<Point>| rim.first() == rim.last())
}

fn on_floor(terrain: &Terrain, point: Point) -> Point {
    let (across, down) = terrain.shares(point);
    (2.0 * across - 1.0, 1.0 - 2.0 * down)
}

impl Projection {
    /// Its scale does not depend on the turn, so that the surface keeps its size.
    fn new(area: Rect, terrain: &Terrain, camera: Camera) -> Self {
        let (room, (sine, cosine)) = (area.inset(14.0, 4.0, 14.0, 6.0), camera.tilt.to_radians().sin_cos());
        let from_middle = |(east, north): Point| east.hypot(north);
        let radius_of = |rim: Vec<Point>| {
            rim.into_iter().map(|point| from_middle(on_floor(terrain, point))).fold(1.0, f64::max)
        };
        let (tall, radius, floor) =
            whole_rim(terrain).map_or((1.05, SQRT_2, 1.0), |rim| (1.15, radius_of(rim), 0.78));
        let reach = floor * SQRT_2;
        let (below, above) = (reach * sine, (radius * sine + (1.0 + LIFT) * tall * cosine).max(reach * sine));
        let (wide, high) = (room.width() / (2.0 * reach), room.height() / (below + above));
        let (wide, high) = (wide.min(1.3 * high), high.min(1.3 * wide));
        Self {
            turn: camera.turn.to_radians().sin_cos(),
            centre: (room.centre().0, room.centre().1 + high * (above - below) / 2.0),
            scales: [wide, high * sine, high * tall * cosine],
            floor,
        }
    }

    /// From east and north to right and away.
    pub fn turned(&self, (east, north): Point) -> Point {
        let (sine, cosine) = self.turn;
        (east * cosine + north * sine, north * cosine - east * sine)
    }

    /// The inverse of [`Self::turned`], as shares across and down the terrain.
    pub fn shares_at(&self, right: f64, away: f64) -> Point {
        let (sine, cosine) = self.turn;
        ((1.0 + right * cosine - away * sine) / 2.0, (1.0 - right * sine - away * cosine) / 2.0)
    }

    pub fn right_of(&self, x: f64) -> f64 {
        (x - self.centre.0) / self.scales[0]
    }

    pub fn y_of(&self, away: f64, height: f64) -> f64 {
        self.centre.1 - away * self.scales[1] - (height + LIFT) * self.scales[2]
    }

    /// How near and how far the floor reaches, this far to the right.
    pub fn cut(&self, right: f64) -> Option<(f64, f64)> {
        let (sine, cosine) = self.turn;
        let within = |at_zero: f64, rate: f64| {
            let (a, b) = ((-1.0 - at_zero) / rate, (1.0 - at_zero) / rate);
            (a.min(b), a.max(b))
        };
        let (east, north) = (within(right * cosine, -sine), within(right * sine, cosine));
        Some((east.0.max(north.0), east.1.min(north.1))).filter(|(near, far)| near < far)
    }

    /// Above a place on the part of the floor that is drawn.
    fn over_floor(&self, (east, north): Point, height: f64) -> Point {
        self.pixel((self.floor * east, self.floor * north), height)
    }

    fn pixel(&self, place: Point, height: f64) -> Point {
        let (right, away) = self.turned(place);
        (self.centre.0 + right * self.scales[0], self.y_of(away, height))
    }
}

pub fn ground(sketch: &mut Sketch, terrain: &Terrain, camera: Camera) {
    let (palette, projection) = (sketch.palette, Projection::new(sketch.area, terrain, camera));
    floor(sketch, terrain, &projection);
    let shading = Shading::paint(terrain, &projection, sketch.area, &palette);
    sketch.image(sketch.area, 0.0, &shading.bitmap);

    // A line on the surface ends at the rim, and is faint behind nearer ground.
    let mut trace = |line: &[(Point, f64)], strength: f64, width: f64| {
        let is_hidden = |&(place, height): &(Point, f64)| {
            shading.hides(projection.pixel(place, height), projection.turned(place).1)
        };
        for part in below_rim(line) {
            let mut first = 0;
            for stretch in part.chunk_by(|a, b| is_hidden(a) == is_hidden(b)) {
                let joined = part[first..].iter().take(stretch.len() + 1);
                let pixels: Vec<Point> =
                    joined.map(|&(place, height)| projection.pixel(place, height)).collect();
                let colour = palette.accent.faded(strength * if is_hidden(&stretch[0]) { 0.2 } else { 1.0 });
                sketch.line(&pixels, Pen::new(colour, width));
                first += stretch.len();
            }
        }
    };
    let draped = |from: Point, to: Point| -> Vec<(Point, f64)> {
        let place = |share: f64| (from.0 + (to.0 - from.0) * share, from.1 + (to.1 - from.1) * share);
        let height =
            |(east, north): Point| Terrain::read(&terrain.heights, (1.0 + east) / 2.0, (1.0 - north) / 2.0);
        (0..=60).map(|step| place(f64::from(step) / 60.0)).map(|place| (place, height(place))).collect()
    };
    match whole_rim(terrain) {
        Some(rim) => {
            for end in (0..24).map(|rib| on_floor(terrain, rim[rib * rim.len() / 24])) {
                trace(&draped((end.0 / 7.0, end.1 / 7.0), end), 0.13, 1.0);
            }
        }
        None => {
            for line in 0..=12 {
                let at = f64::from(line) / 6.0 - 1.0;
                let (strength, width) = if line % 12 == 0 { (0.75, 1.4) } else { (0.13, 1.0) };
                trace(&draped((at, -1.0), (at, 1.0)), strength, width);
                trace(&draped((-1.0, at), (1.0, at)), strength, width);
            }
        }
    }
    for ring in terrain.rings.iter().filter(|ring| ring.height <= 1.0) {
        let (strength, width) = if ring.height == 1.0 { (0.75, 1.4) } else { (0.36, 1.0) };
        for line in &ring.lines {
            trace(
                &line.pairs().map(|point| (on_floor(terrain, point), ring.height)).collect::<Vec<_>>(),
                strength,
                width,
            );
        }
    }
    axes(sketch, terrain, &projection);
}

/// The parts of a line that are no higher than 1, each carried on to that height.
fn below_rim(line: &[(Point, f64)]) -> Vec<Vec<(Point, f64)>> {
    let mut parts = vec![line.iter().take(1).filter(|first| first.1 <= 1.001).copied().collect::<Vec<_>>()];
    for &[(a, from), (b, to)] in line.array_windows() {
        let share = (1.0 - from) / (to - from);
        let crossing = ((a.0 + (b.0 - a.0) * share, a.1 + (b.1 - a.1) * share), 1.0);
        match (from <= 1.001, to <= 1.001, parts.last_mut()) {
            (true, true, Some(part)) => part.push((b, to)),
            (true, false, Some(part)) => part.push(crossing),
            (false, true, _) => parts.push(vec![crossing, (b, to)]),
            _ => {}
        }
    }
    parts
}

/// With the contours as a shadow on it.
fn floor(sketch: &mut Sketch, terrain: &Terrain, projection: &Projection) {
    let (palette, pixel) = (sketch.palette, |place| projection.over_floor(place, -LIFT));
    sketch.fill(&CORNERS.map(pixel), palette.rail);
    for at in (0..=6).map(|line| f64::from(line) / 3.0 - 1.0) {
        sketch.line(&[(at, -1.0), (at, 1.0)].map(pixel), Pen::new(palette.line, 1.0));
        sketch.line(&[(-1.0, at), (1.0, at)].map(pixel), Pen::new(palette.line, 1.0));
    }
    for line in terrain
        .rings
        .iter()
        .filter(|ring| ring.height < projection.floor.powi(3))
        .flat_map(|ring| &ring.lines)
    {
        let outline: Vec<Point> =
            line.pairs().map(|point| projection.pixel(on_floor(terrain, point), -LIFT)).collect();
        if terrain.is_bowl && outline.first() == outline.last() {
            sketch.fill(&outline, palette.ghost.faded(0.05));
        }
        sketch.line(&outline, Pen::new(palette.ghost.faded(0.16), 1.0));
    }
}

/// The weights along the floor's two nearest edges, and the error up from its leftmost corner.
fn axes(sketch: &mut Sketch, terrain: &Terrain, projection: &Projection) {
    let (palette, pixel) = (sketch.palette, |place| projection.over_floor(place, -LIFT));
    let (pen, name) = (Pen::new(palette.ghost, 1.2), Label::new(palette.ink).sized(15.0).centred());
    let nearer = |towards: Point| if projection.turned(towards).1 > 0.0 { -1.0 } else { 1.0 };
    let (north, east) = (nearer((0.0, 1.0)), nearer((1.0, 0.0)));
    let edges = [[(-1.0, north), (1.0, north), (0.0, north)], [(east, -1.0), (east, 1.0), (east, 0.0)]];
    for (edge, text) in edges.into_iter().zip(&terrain.names) {
        let ([from, to, (x, y)], (right, away)) = (edge.map(pixel), projection.turned(edge[2]));
        sketch.line(&[from, to], pen);
        let y = (y - 20.0 * away).min(sketch.area.bottom - 10.0);
        sketch.text(text, (x + 26.0 * right, y), name);
    }
    let leftmost = CORNERS.into_iter().min_by(|&a, &b| pixel(a).0.total_cmp(&pixel(b).0)).unwrap_or_default();
    let (x, y) = projection.over_floor(leftmost, 1.0);
    if projection.scales[2] > 30.0 {
        sketch.line(&[pixel(leftmost), (x, y - 10.0)], pen);
        sketch.fill(&[(x, y - 16.0), (x + 3.5, y - 9.0), (x - 3.5, y - 9.0)], pen.colour);
        sketch.text("$E$", (x, (y - 28.0).max(sketch.area.top + 8.0)), name);
    }
    // A slice changes as the other weights learn, and is stretched to fill the height. So it needs a scale.
    if terrain.is_slice && projection.scales[2] > 30.0 {
        let decimals = (1.0 - (terrain.errors.1 - terrain.errors.0).log10().floor()).clamp(0.0, 8.0) as usize;
        for (height, error) in [(0.0, terrain.errors.0), (1.0, terrain.errors.1)] {
            let (y, text) = (projection.over_floor(leftmost, height).1, format::fixed(error, decimals));
            let label = Label::new(palette.ink2);
            sketch.line(&[(x - 3.0, y), (x + 3.0, y)], pen);
            let start = x - 7.0 - sketch.text_width(&text, label);
            sketch.text(&text, if start < sketch.area.left { (x + 6.0, y - 8.0) } else { (start, y) }, label);
        }
    }
}

pub fn runs(
    sketch: &mut Sketch,
    terrain: &Terrain,
    camera: Camera,
    data: &SurfaceData,
    compared: &[ComparedResult],
) {
    let projection = Projection::new(sketch.area, terrain, camera);
    let place = |point| projection.pixel(on_floor(terrain, point), terrain.height_at(point).min(3.0));
    let mut paths = Paths::new(terrain.bounds, sketch.area, &place);
    paths.draw(sketch, data, compared);
    paths.mark_ends(sketch, data);
    paths.name_paths(sketch);
}
