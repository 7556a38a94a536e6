//! The network diagram: what each unit responds to, and the weights between units.

use downhill_common::{Floats, Heatmap};
use downhill_core::{Activation, Connection};
use downhill_data::Feature;
use downhill_run::{Health, LayerValues, Run};
use serde::{Deserialize, Serialize};

use crate::grid::Grid;

/// A wider layer is drawn as its first few units and a count of the rest.
const MOST_UNITS: usize = 10;
const SUMMARY_UNITS: usize = 7;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct NetworkData {
    pub inspected: Option<Inspected>,
    /// The inputs, and then each layer.
    pub columns: Vec<Column>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Column {
    pub units: Vec<Unit>,
    /// Drawn or not.
    pub total: usize,
    pub dead: usize,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Unit {
    /// The j of the lecture notes.
    pub number: usize,
    /// Only inputs have one.
    pub name: String,
    /// The column of a table that an input stands for. It is plain text.
    pub caption: String,
    /// Its output over the plane or over examples. In a first layer that sees patterns, its weights.
    pub map: Heatmap,
    pub bias: Option<f64>,
    /// From each drawn unit of the column before. From a filter, the mean over its positions.
    pub edges: Floats,
    pub health: Health,
    /// Its output for the new case, if there is one. A filter has no one output.
    pub value: Option<f64>,
}

/// Every weight into the selected unit.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Inspected {
    pub number: usize,
    /// The bias, if there is one, and then the weights.
    pub now: Floats,
    pub at_start: Floats,
}

impl Inspected {
    pub fn of(run: &Run, number: usize) -> Option<Self> {
        let numbering = run.numbering();
        let (layer, unit) = numbering.locate(number)?;
        let incoming = numbering.incoming(layer, unit);
        let own = |weights: &[f64]| {
            Floats(weights[incoming.start - usize::from(numbering.has_bias)..incoming.end].to_vec())
        };
        Some(Self { number, now: own(&run.weights()), at_start: own(&run.starting_weights()) })
    }
}

fn drawn(units: usize) -> usize {
    if units > MOST_UNITS { SUMMARY_UNITS } else { units }
}

impl NetworkData {
    /// `on_examples` holds each layer's values on training examples, and `case` the inputs of a new one.
    pub fn of(run: &Run, on_examples: &[LayerValues], selected: usize, case: Option<Vec<f64>>) -> Self {
        let on_case = case.as_ref().map(|case| (run.expand(case), run.layer_values(case)));
        let (numbering, weights, shape) = (run.numbering(), run.weights(), run.data().shape);
        let is_plottable = shape.inputs.len() <= 2;
        let grid = is_plottable.then(|| Grid::affordable(run, 4, 40));
        let (points, across) = grid.map_or_else(|| examples_by_class(run), |grid| (grid.points, grid.side));
        let layer_values = run.layer_values(&points);
        let inputs = run.expand(&points);
        let names = run.config().input_features();
        let columns: Vec<String> = run
            .config()
            .data
            .selection()
            .map_or_default(|chosen| chosen.input_names().take(MOST_UNITS).collect());
        let caption = |i: usize| match names.as_ref().map(|features| features[i]) {
            None => columns.get(i),
            Some(Feature::X1) => columns.first(),
            Some(Feature::X2) => columns.get(1),
            Some(_) => None,
        };
        let input = |i: usize| Unit {
            caption: caption(i).cloned().unwrap_or_default(),
            number: i + 1,
            value: on_case.as_ref().map(|(inputs, _)| inputs[i]),
            name: names.as_ref().map_or(format!("x_{{{}}}", i + 1), |features| features[i].formula().into()),
            map: Heatmap::scaled(
                across,
                &inputs.iter().skip(i).step_by(numbering.inputs).copied().collect::<Vec<_>>(),
                1e-9,
            ),
            ..Unit::default()
        };
        let mut columns = vec![Column {
            units: (0..drawn(numbering.inputs)).map(input).collect(),
            total: numbering.inputs,
            dead: 0,
        }];

        let dropped = run.dropped();
        for (layer, shape) in numbering.layers.iter().enumerate() {
            let (sources, drawn_sources) = (columns[layer].total, columns[layer].units.len());
            let healths = on_examples[layer].healths(shape.units, shape.activation);
            let unit = |unit: usize| {
                let incoming = &weights[numbering.incoming(layer, unit)];
                let from_each = incoming.chunks((incoming.len() / sources).max(1));
                // Each of a filter's pooled outputs is dropped by itself, and the filter is out only if all are.
                let outputs =
                    dropped.get(layer).and_then(|all| all.chunks(all.len() / shape.units).nth(unit));
                let is_dropped = outputs.is_some_and(|outputs| !outputs.contains(&false));
                Unit {
                    number: numbering.number(layer, unit),
                    value: (on_case.as_ref().filter(|_| layer >= usize::from(numbering.is_convolved)))
                        .map(|(_, layers)| layers[layer].output[unit]),
                    name: String::new(),
                    caption: String::new(),
                    map: match layer == 0 && run.config().data.shape().is_pattern {
                        true => Heatmap::scaled(run.architecture().first_view().width, incoming, 1e-9),
                        false => {
                            response(across, layer_values[layer].outputs_of_unit(unit), shape.activation)
                        }
                    },
                    bias: numbering.index(Connection { layer, unit, input: 0 }).map(|index| weights[index]),
                    edges: from_each
                        .take(drawn_sources)
                        .map(|w| w.iter().sum::<f64>() / w.len() as f64)
                        .collect(),
                    health: if is_dropped { Health::Dropped } else { healths[unit] },
                }
            };
            let dead = healths.iter().filter(|&&health| health == Health::Dead).count();
            columns.push(Column {
                units: (0..drawn(shape.units)).map(unit).collect(),
                total: shape.units,
                dead,
            });
        }
        Self { columns, inspected: Inspected::of(run, selected) }
    }
}

/// Up to 64 training examples, with those of a class together, and how many to draw across.
fn examples_by_class(run: &Run) -> (Vec<f64>, usize) {
    let train = &run.data().train;
    let across = if train.len() < 16 { train.len() } else { train.len().min(64).isqrt() };
    let mut rows: Vec<usize> = Vec::new();
    for row in 0..train.len().min(across * across) {
        rows.insert(rows.partition_point(|&other| train.class(other) <= train.class(row)), row);
    }
    (train.select(&rows).inputs, across)
}

fn response(across: usize, outputs: &[f64], activation: Activation) -> Heatmap {
    match activation {
        Activation::Sigmoid | Activation::Step | Activation::Softmax | Activation::HardSigmoid => {
            Heatmap::new(across, outputs.iter().map(|output| 2.0 * output - 1.0))
        }
        _ => Heatmap::scaled(across, outputs, 1.0),
    }
}
