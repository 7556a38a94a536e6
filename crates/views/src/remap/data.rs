//! The training examples in one layer's hidden representation.

use downhill_common::{Bounds, Floats, extent, format, padded};
use downhill_core::{Activation, Connection};
use downhill_data::Task;
use downhill_run::{LayerValues, Run};
use serde::{Deserialize, Serialize};

use crate::prediction::{Points, classes, shade};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Remap {
    pub points: Points,
    /// What each axis is. A layer of one unit has no second, and its examples are only spread out.
    pub names: [String; 2],
    /// The image of a square grid over two inputs.
    pub mesh: Vec<Floats>,
    /// Only where the next layer sees nothing but these two axes.
    pub divides: Vec<Divide>,
}

/// The decision boundary of a unit of the next layer: c + a·x + b·y = 0.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Divide {
    pub name: String,
    /// c, a and b.
    pub weights: [f64; 3],
}

const MOST_EXAMPLES: usize = 600;
const MOST_DIVIDES: usize = 4;
const MESH_LINES: usize = 13;
const MESH_STEPS: usize = 48;

/// A direction among a layer's outputs.
struct Direction {
    name: String,
    shares: Vec<f64>,
}

impl Direction {
    fn of_each_row(&self, layer_values: &LayerValues) -> Vec<f64> {
        project(&layer_values.output, layer_values.rows, &self.shares)
    }
}

/// `columns` holds a list of `rows` values for each share.
fn project(columns: &[f64], rows: usize, shares: &[f64]) -> Vec<f64> {
    let mut sums = vec![0.0; rows];
    for (column, share) in columns.chunks(rows).zip(shares) {
        sums.iter_mut().zip(column).for_each(|(sum, value)| *sum += share * value);
    }
    sums
}

fn dot(a: &[f64], b: &[f64]) -> f64 {
    a.iter().zip(b).map(|(a, b)| a * b).sum()
}

/// The two directions in which the outputs vary most, by power iteration.
fn principal_components(layer_values: &LayerValues) -> [Direction; 2] {
    let (rows, mut rest) = (layer_values.rows, layer_values.output.clone());
    for unit in rest.chunks_mut(rows) {
        let mean = unit.iter().sum::<f64>() / rows as f64;
        unit.iter_mut().for_each(|output| *output -= mean);
    }
    let whole = dot(&rest, &rest).max(f64::MIN_POSITIVE);
    [1, 2].map(|rank| {
        let mut shares: Vec<f64> = (0..rest.len() / rows).map(|unit| 1.0 / (unit + rank) as f64).collect();
        for _ in 0..(10_000_000 / rest.len()).clamp(10, 200) {
            let along = project(&rest, rows, &shares);
            shares = rest.chunks(rows).map(|unit| dot(unit, &along)).collect();
            let length = dot(&shares, &shares).sqrt().max(f64::MIN_POSITIVE);
            shares.iter_mut().for_each(|share| *share /= length);
        }
        let along = project(&rest, rows, &shares);
        for (unit, share) in rest.chunks_mut(rows).zip(&shares) {
            unit.iter_mut().zip(&along).for_each(|(output, along)| *output -= share * along);
        }
        let name =
            format!("component {rank}: {} of the variance", format::percent(dot(&along, &along) / whole));
        Direction { name, shares }
    })
}

/// The whole range of a bounded activation, so that the axis holds still. Otherwise round numbers.
fn span(values: &[f64], activation: Option<Activation>) -> (f64, f64) {
    let (low, high) = match activation {
        Some(Activation::Sigmoid | Activation::Step | Activation::HardSigmoid | Activation::Softmax) => {
            (0.0, 1.0)
        }
        Some(Activation::Tanh) => (-1.0, 1.0),
        _ => {
            let (low, high) = padded(extent(values.iter().copied()), 0.0);
            let step = libm::exp2(libm::log2(high - low).floor() - 2.0);
            ((low / step).floor() * step, (high / step).ceil() * step)
        }
    };
    padded((low, high), 0.08)
}

impl Remap {
    /// Without `units`, the axes are principal components.
    pub(super) fn of(run: &Run, layer: usize, units: Option<[usize; 2]>) -> Self {
        let (numbering, rows) =
            (run.numbering(), run.some_examples(MOST_EXAMPLES.min(run.affordable_rows())));
        let layer_values = run.layer_values(&rows.inputs).swap_remove(layer);
        let width = layer_values.output.len() / layer_values.rows;
        let unit = |unit: usize| Direction {
            name: if unit < width {
                format!("$o_{{{}}}$", numbering.number(layer, unit))
            } else {
                String::new()
            },
            shares: (0..width).map(|other| f64::from(other == unit)).collect(),
        };
        let directions = units.map_or_else(|| principal_components(&layer_values), |units| units.map(unit));
        let [xs, mut ys] = directions.each_ref().map(|direction| direction.of_each_row(&layer_values));
        if width == 1 {
            ys = (0..rows.len()).map(|row| (row as f64 + 0.5) / rows.len() as f64).collect();
        }

        let activation = units.map(|_| numbering.layers[layer].activation);
        let (classes, shade) = (classes(run.data()), shade(run.data()));
        let has_mesh =
            width > 1 && rows.input_width == 2 && run.affordable_rows() >= 2 * MESH_LINES * MESH_STEPS;
        Self {
            points: Points {
                bounds: Bounds { x: span(&xs, activation), y: span(&ys, activation.filter(|_| width > 1)) },
                classes,
                train: (0..rows.len()).flat_map(|row| [xs[row], ys[row], shade(&rows, row)]).collect(),
                ..Points::default()
            },
            mesh: if has_mesh { mesh(run, layer, &directions) } else { Vec::new() },
            divides: if width <= 2 && units.is_some() { divides(run, layer + 1) } else { Vec::new() },
            names: directions.map(|direction| direction.name),
        }
    }
}

fn mesh(run: &Run, layer: usize, directions: &[Direction; 2]) -> Vec<Floats> {
    let between = |(low, high): (f64, f64), at: usize, count: usize| {
        low + (high - low) * at as f64 / (count - 1) as f64
    };
    let (Bounds { x, y }, mut points) = (run.bounds(), Vec::new());
    for line in 0..MESH_LINES {
        points.extend(
            (0..MESH_STEPS).flat_map(|at| [between(x, line, MESH_LINES), between(y, at, MESH_STEPS)]),
        );
        points.extend(
            (0..MESH_STEPS).flat_map(|at| [between(x, at, MESH_STEPS), between(y, line, MESH_LINES)]),
        );
    }
    let layer_values = run.layer_values(&points).swap_remove(layer);
    let [xs, ys] = directions.each_ref().map(|direction| direction.of_each_row(&layer_values));
    let line = |(xs, ys): (&[f64], &[f64])| xs.iter().copied().zip(ys.iter().copied()).collect();
    xs.chunks(MESH_STEPS).zip(ys.chunks(MESH_STEPS)).map(line).collect()
}

fn divides(run: &Run, layer: usize) -> Vec<Divide> {
    let (numbering, weights) = (run.numbering(), run.weights());
    let is_output = layer + 1 == numbering.layers.len();
    // A softmax unit's answer depends on its neighbours, and a regression has no two sides.
    let Some(shape) = numbering.layers.get(layer).filter(|shape| {
        let is_regression = is_output && run.data().shape.task == Task::Regression;
        shape.units <= MOST_DIVIDES && shape.activation != Activation::Softmax && !is_regression
    }) else {
        return Vec::new();
    };
    // An output for targets of 0 and 1 changes its answer at o = ½, and any other unit at net = 0.
    let level = match shape.activation {
        _ if !is_output || run.config().has_signed_targets() => 0.0,
        Activation::Sigmoid | Activation::Step | Activation::HardSigmoid => 0.0,
        Activation::Linear | Activation::Relu | Activation::LeakyRelu(_) => 0.5,
        Activation::Tanh => libm::atanh(0.5),
        _ => return Vec::new(),
    };
    let divide = |unit| {
        let [bias, a, b] = [0, 1, 2]
            .map(|input| numbering.index(Connection { layer, unit, input }).map_or(0.0, |at| weights[at]));
        let name = format!("$net_{{{}}} = {}$", numbering.number(layer, unit), format::short(level));
        Divide { name, weights: [bias - level, a, b] }
    };
    (0..shape.units).map(divide).collect()
}
