//! What the step views show. Text is written as [`downhill_common::maths`] reads it.

use downhill_data::point_of;
use downhill_run::Line;
use serde::{Deserialize, Serialize};

use super::moment::Moment;
use super::neuron::Neuron;
use crate::batch::Batch;
use crate::view::{Runs, StepPlace};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct StepData {
    pub title: String,
    pub listing: Vec<Listed>,
    /// The unit that the working is about, and its input.
    pub subject: (u32, u32),
    pub caption: String,
    /// Groups of equations.
    pub working: Vec<Vec<Equation>>,
    pub diagram: Diagram,
    pub neuron: Neuron,
    pub batch: Batch,
}

/// A line of pseudocode.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Listed {
    pub depth: usize,
    pub text: String,
    pub aside: String,
    /// Only the lit line has them.
    pub numbers: Option<String>,
}

/// Equations line up where `left` ends. One without a `left` or a relation is a remark.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Equation {
    pub left: String,
    pub right: String,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Diagram {
    pub columns: Vec<Heading>,
    pub wires: Vec<Wire>,
    pub tags: Vec<Tag>,
    /// Some units are left out.
    pub is_abridged: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Heading {
    pub title: String,
    pub rows: usize,
    pub is_downstream: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Flow {
    Still,
    Forwards,
    Backwards,
}

/// A weight, from a row of the column before to a row of this one. The tags start with one for each wire.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Wire {
    pub column: usize,
    pub from: usize,
    pub to: usize,
    pub weight: f64,
    pub flow: Flow,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Role {
    Weight,
    Unit,
    Bias,
    Delta,
    Target,
    Error,
}

/// A symbol and its value, at or beside a unit.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Tag {
    pub role: Role,
    pub column: usize,
    pub row: usize,
    pub symbol: String,
    /// Its name in words.
    pub name: String,
    pub value: String,
    /// Any of `pos`, `neg`, `lit`, `chosen`, `dropped` and `folded`, which is not drawn.
    pub classes: String,
    /// The `unit` and `input` that pressing it selects.
    pub selects: Option<(u32, u32)>,
}

/// Multiply-adds that tracing one update may cost.
const MOST_EFFORT: f64 = 3e9;

impl StepData {
    /// Of a run that stands at the start of the update that `place` lies in. `None` if that is too long.
    pub(super) fn of(runs: &Runs, step: StepPlace) -> Option<Self> {
        let (run, program, config) = (runs.current, step.program, &runs.config.in_force(step.place.position));
        let examples = config.batch_in_force().out_of(run.data().train.len());
        let effort = 3.0 * f64::from(program.rounds(1)) * examples as f64 * run.cost() as f64;
        if effort > MOST_EFFORT {
            return None;
        }
        let moment = Moment::new(run, config, (runs.selected, runs.notation), step);
        let (subject, batch) = (moment.subject, moment.batch());
        // A filter's weights belong to no one unit, so they have no diagram and no working.
        let is_dense = !moment.numbering.is_convolved;
        Some(Self {
            title: moment.title().into(),
            listing: moment.listing(),
            subject: moment.selection(subject),
            caption: moment.caption(),
            working: if is_dense { moment.working() } else { Vec::new() },
            diagram: if is_dense { moment.diagram() } else { Diagram::default() },
            neuron: if is_dense { moment.neuron() } else { Neuron::default() },
            batch,
        })
    }
}

impl Moment<'_> {
    fn batch(&self) -> Batch {
        let (train, rows) = (&self.run.data().train, &self.trace.rows);
        if train.input_width > 2 || !self.program.goes_by_examples() {
            return Batch::default();
        }
        let is_part = (2..train.len()).contains(&rows.len());
        let points = rows.iter().filter(|_| is_part).take(500).map(|&row| point_of(train, row));
        // Signed or standardised targets are not drawn as the network has them, so t − o would not match the distance.
        let is_curve = train.input_width == 1
            && self.trace.targets.len() == 1
            && !self.config.has_signed_targets()
            && !self.config.scales_targets();
        Batch {
            points: points.flat_map(|(x, y)| [x, y]).collect(),
            current: Some(point_of(train, rows[self.trace.example])),
            error: (is_curve && self.has_run(Line::Forward) && !self.has_run(Line::Update))
                .then(|| self.error(0))
                .filter(|error| error.is_finite()),
        }
    }
}
