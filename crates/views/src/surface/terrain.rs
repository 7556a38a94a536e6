//! The error over a square of two weights' values, with all other weights as they are now.

use std::cell::RefCell;
use std::rc::Rc;

use downhill_common::{Bounds, Floats, WeightNames, extent, padded};
use downhill_core::{Convolution, Loss, Numbering, Reduce};
use downhill_data::{DataSpec, Feature, Split};
use downhill_formula::Formula;
use downhill_run::{Precision, Run};
use serde::{Deserialize, Serialize};

use crate::grid::Grid;

type Point = (f64, f64);

/// A contour. Each line is x, y, x, y, ….
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Ring {
    pub height: f64,
    pub lines: Vec<Floats>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Terrain {
    /// Of the two weights, as labels.
    pub names: [String; 2],
    pub bounds: Bounds,
    /// The part that the contour plot must show.
    pub focus: Bounds,
    /// The errors at heights 0 and 1. A bowl is cut off at 1, and goes on rising beyond.
    pub errors: (f64, f64),
    /// Row by row from the top, from edge to edge.
    pub heights: Floats,
    /// From the lowest up.
    pub rings: Vec<Ring>,
    /// A level surface has none.
    pub lowest: Option<Point>,
    /// The model is linear, so the surface is a quadratic bowl and nothing out of view is lower.
    pub is_bowl: bool,
    /// The network has other weights too.
    pub is_slice: bool,
    /// How many examples it is measured on, where all would take too long.
    pub sampled: Option<usize>,
}

/// Multiply-adds that one terrain may cost.
const EFFORT: usize = 64_000_000;
/// The fewest measurements along a side.
const COARSEST: usize = 17;
const MOST_RINGS: usize = 30;

/// All that the loss depends on besides the weights.
#[derive(PartialEq)]
struct Model {
    data: (DataSpec, Split, Option<Vec<Feature>>, bool),
    network: (Numbering, Option<Convolution>, Formula),
    loss: (Loss, Reduce, Precision),
    least_squares: Option<Vec<f64>>,
}

/// All that a terrain depends on. The rate and the position are no part of it, so its axes hold still.
#[derive(PartialEq)]
pub(super) struct Plan {
    model: Model,
    pair: [usize; 2],
    others: Vec<f64>,
    starts: Vec<Point>,
    zoom: f64,
    pub rows: usize,
}

impl Plan {
    pub fn new(run: &Run, pair: [usize; 2], starts: Vec<Point>, zoom: f64) -> Self {
        let mut others = run.weights();
        (others[pair[0]], others[pair[1]]) = (0.0, 0.0);
        let (config, architecture) = (run.config(), run.architecture());
        let model = Model {
            data: (config.data.clone(), config.split(), config.input_features(), config.has_signed_targets()),
            network: (run.numbering(), architecture.convolution, config.formula.clone()),
            loss: (config.loss_function(), config.reduce, config.precision),
            least_squares: run.least_squares().map(<[f64]>::to_vec),
        };
        let rows = (EFFORT / run.cost() / COARSEST.pow(2)).max(4).min(run.data().train.len());
        Self { model, pair, others, starts, zoom, rows }
    }

    /// The square to measure, and its focus: around the bottom of a bowl, or else around the origin.
    fn frame(&self, bottom: Option<Point>) -> (Bounds, Bounds) {
        let centre = bottom.unwrap_or_default();
        let distance = |&(x, y): &Point| libm::hypot(x - centre.0, y - centre.1);
        let furthest =
            self.starts.iter().map(distance).fold(if bottom.is_some() { 0.5 } else { 3.0 }, f64::max);
        let side = |of: fn(&Point) -> f64| {
            let (middle, margin) = (of(&centre), 0.3 * furthest);
            let (low, high) = extent(self.starts.iter().map(of).chain([middle]));
            let whole = (middle - furthest - margin, middle + furthest + margin);
            let focus = if bottom.is_some() { (low - margin, high + margin) } else { padded(whole, -0.09) };
            [whole, focus].map(|(low, high)| {
                (middle + (low - middle) / self.zoom, middle + (high - middle) / self.zoom)
            })
        };
        let (x, y) = (side(|point| point.0), side(|point| point.1));
        (Bounds { x: x[0], y: y[0] }, Bounds { x: x[1], y: y[1] })
    }
}

/// The latest terrain, reused while its plan stays the same.
#[derive(Default)]
pub(crate) struct TerrainCache(RefCell<Option<(Plan, Rc<Terrain>)>>);

impl TerrainCache {
    pub(super) fn get(&self, plan: Plan, run: &Run) -> Rc<Terrain> {
        let kept = self.0.take().filter(|(old, _)| *old == plan);
        let terrain = kept.map_or_else(|| Rc::new(Terrain::of(&plan, run)), |(_, terrain)| terrain);
        self.0.replace(Some((plan, terrain.clone())));
        terrain
    }
}

impl Terrain {
    pub const SIDE: usize = 121;

    fn of(plan: &Plan, run: &Run) -> Self {
        let is_slice = plan.others.len() > 2;
        let best = (!is_slice).then(|| run.least_squares()).flatten();
        let bottom = best.map(|best| (best[plan.pair[0]], best[plan.pair[1]]));
        let (bounds, focus) = plan.frame(bottom);
        let mut probe = run.probe(&run.some_examples(plan.rows));
        let mut error_at = |(x, y): Point| {
            probe.set_weight(plan.pair[0], x);
            probe.set_weight(plan.pair[1], y);
            // An overflowed loss is clamped to a finite height.
            probe.loss().min(f32::MAX.into()).max(f32::MIN.into())
        };
        // Cubics pass through a quadratic exactly, however few the measurements.
        let affordable = if bottom.is_some() { 0 } else { (EFFORT / run.cost() / plan.rows).isqrt() };
        let mut errors = measure(bounds, affordable.clamp(COARSEST, Self::SIDE), &mut error_at);
        if run.config().has_examples() {
            // A spline can dip below a loss's floor.
            errors.iter_mut().for_each(|error| *error = error.max(0.0));
        }

        let half_cell = 0.5 / (Self::SIDE - 1) as f64;
        let cells = Bounds { x: padded(bounds.x, half_cell), y: padded(bounds.y, half_cell) };
        let grid = Grid::new(cells, 2, Self::SIDE);
        let (low, high) = extent(errors.iter().copied());
        let is_level = high - low <= 1e-6 * high.abs();
        let top = match bottom {
            _ if is_level => low + low.max(1.0),
            Some(_) => {
                let starts = plan.starts.iter().map(|&start| error_at(start));
                low + rim(&errors, low, high, starts.fold(low, f64::max))
            }
            None => high,
        };
        let heights: Floats = errors.iter().map(|error| (error - low) / (top - low)).collect();
        // A bowl's rings are then evenly spaced on the map.
        let (steps, power) = if bottom.is_some() { (7.0, 2.0) } else { (12.0, 1.5) };
        let levels = (1..=MOST_RINGS).map(|ring| libm::pow(ring as f64 / steps, power));
        let ring = |height| Ring { height, lines: grid.level_lines(heights.iter().copied(), height) };
        let deepest = errors.iter().position(|&error| error == low).filter(|_| !is_level);
        Self {
            names: plan.pair.map(|index| run.numbering().label(index)),
            bounds,
            focus,
            errors: (low, top),
            rings: levels.take_while(|&height| height < (high - low) / (top - low)).map(ring).collect(),
            heights,
            lowest: bottom.or(deepest.map(|cell| (grid.points[2 * cell], grid.points[2 * cell + 1]))),
            is_bowl: bottom.is_some(),
            is_slice,
            sampled: (plan.rows < run.data().train.len()).then_some(plan.rows),
        }
    }

    /// Reads values that are laid out like the heights, at shares of the way across and down.
    #[inline(always)]
    pub fn read(values: &[f64], across: f64, down: f64) -> f64 {
        let split = |share: f64| {
            let at = share.clamp(0.0, 1.0) * (Self::SIDE - 1) as f64;
            let before = (at as usize).min(Self::SIDE - 2);
            (before, at - before as f64)
        };
        let ((column, right), (row, lower)) = (split(across), split(down));
        let in_row = |at: usize| values[at] + right * (values[at + 1] - values[at]);
        let at = row * Self::SIDE + column;
        in_row(at) * (1.0 - lower) + in_row(at + Self::SIDE) * lower
    }

    /// How far across and down a point lies.
    pub fn shares(&self, (x, y): Point) -> Point {
        let Bounds { x: (left, right), y: (bottom, top) } = self.bounds;
        ((x - left) / (right - left), (top - y) / (top - bottom))
    }

    pub fn height_at(&self, point: Point) -> f64 {
        let (across, down) = self.shares(point);
        Self::read(&self.heights, across, down)
    }

    pub fn error_at(&self, point: Point) -> f64 {
        self.errors.0 + (self.errors.1 - self.errors.0) * self.height_at(point)
    }
}

/// How far above its bottom a bowl is cut off: at the widest ring that is whole, but above every start, and
/// high enough to give a narrow valley some walls.
fn rim(errors: &[f64], low: f64, high: f64, at_start: f64) -> f64 {
    let is_outer = |at: usize| at == 0 || at == Terrain::SIDE - 1;
    let edge =
        (0..errors.len()).filter(|cell| is_outer(cell / Terrain::SIDE) || is_outer(cell % Terrain::SIDE));
    let whole = extent(edge.map(|cell| errors[cell])).0;
    (0.97 * (whole - low)).max(1.15 * (at_start - low)).max(0.06 * (high - low)).min(high - low)
}

/// Measures `side` by `side` points and a border around them, and fills the finer grid in between.
fn measure(Bounds { x, y }: Bounds, side: usize, error_at: &mut dyn FnMut(Point) -> f64) -> Vec<f64> {
    let between = |from: f64, to: f64, at: usize| from + (to - from) * (at as f64 - 1.0) / (side - 1) as f64;
    let row = |row: usize| {
        let measure = |column| error_at((between(x.0, x.1, column), between(y.1, y.0, row)));
        refine(&(0..side + 2).map(measure).collect::<Vec<_>>())
    };
    let rows: Vec<Vec<f64>> = (0..side + 2).map(row).collect();
    let column = |column: usize| refine(&rows.iter().map(|row| row[column]).collect::<Vec<_>>());
    let columns: Vec<Vec<f64>> = (0..Terrain::SIDE).map(column).collect();
    (0..Terrain::SIDE).flat_map(|row| columns.iter().map(move |column| column[row])).collect()
}

/// A Catmull–Rom spline from the second value to the last but one.
fn refine(values: &[f64]) -> Vec<f64> {
    let gaps = values.len() - 3;
    let value = |at: usize| {
        let place = (at * gaps) as f64 / (Terrain::SIDE - 1) as f64;
        let first = (place as usize).min(gaps - 1);
        let ([a, b, c, d], t) = ([0, 1, 2, 3].map(|next| values[first + next]), place - first as f64);
        b + 0.5 * t * (c - a + t * (2.0 * a - 5.0 * b + 4.0 * c - d + t * (3.0 * (b - c) + d - a)))
    };
    (0..Terrain::SIDE).map(value).collect()
}
