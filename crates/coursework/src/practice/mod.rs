//! Problems to work by hand. Each is a run with one example, and its right answers are the engine's trace of its first
//! update.

mod checking;
mod formulas;

pub use checking::{Slip, Verdict};
use downhill_common::{Choice, Notation, Symbols, number_text};
use downhill_core::{Connection, Numbering, Purpose, Stream, Trace, stream};
use downhill_document::homework::number_of;
use downhill_document::{Document, Exercise, link};
use downhill_run::Run;

/// A layer, and a unit in it, both from 0.
pub type Unit = (usize, usize);

/// What a line of a problem asks for.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Quantity {
    Net(Unit),
    Output(Unit),
    /// t − o
    Error,
    Loss,
    Delta(Unit),
    /// After the update.
    Weight(Connection),
}

pub struct Problem {
    pub exercise: Exercise,
    /// Its run, to step through in the playground.
    pub doc: Document,
    pub numbering: Numbering,
    pub trace: Trace,
    /// In the order in which they are worked out.
    pub lines: Vec<Quantity>,
    run: Run,
}

/// Small round numbers. Links and hand-ins depend on these draws, and on which are passed over.
fn draw(exercise: Exercise, random: &mut Stream) -> String {
    const SIGMOID: &str = "output=sigmoid&loss=squared&activation=sigmoid";
    let mut one_of = |values: &[f64]| values[random.below(values.len())];
    let (learner, rates, targets): (_, &[f64], &[f64]) = match exercise {
        Exercise::Perceptron => ("learner=perceptron", &[0.1, 0.2, 0.5], &[0.0, 1.0]),
        Exercise::DeltaRule => ("learner=delta-rule", &[0.05, 0.1, 0.2], &[-2.0, -1.0, 1.0, 2.0, 3.0]),
        Exercise::Logistic | Exercise::Forward | Exercise::Backpropagation => {
            (SIGMOID, &[0.5, 2.0], &[0.0, 1.0])
        }
    };
    let (rate, target) = (one_of(rates), one_of(targets));
    let [first, second] = [(); 2].map(|()| one_of(&[-2.0, -1.0, -0.5, 0.5, 1.0, 2.0]));
    let has_layers = matches!(exercise, Exercise::Forward | Exercise::Backpropagation);
    let weight = |index: usize| {
        let tenths: &[f64] =
            if index < 6 { &[1.0, 2.0, 3.0, 4.0, 5.0, 6.0, 7.0, 8.0, 9.0] } else { &[5.0, 10.0, 15.0, 20.0] };
        number_text(one_of(tenths) * one_of(&[-1.0, 1.0]) / 10.0)
    };
    let weights = (0..if has_layers { 9 } else { 3 }).map(weight).collect::<Vec<_>>().join(",");
    let (hidden, view) = if has_layers { ("2", "signals") } else { ("none", "neuron") };
    format!(
        "#data=own&rows={first},{second}:{target}&hidden={hidden}&{learner}&weights={weights}&rate={rate}\
         &precision=f64&epochs=1&stride=line&views={view},numbers,algorithm"
    )
}

impl Problem {
    /// The one with this number on the Practice page.
    pub fn new(exercise: Exercise, number: u32) -> Self {
        // One perceptron in five is already right, and has nothing to learn.
        Self::first_fair(exercise, stream(number, Purpose::Data, 0), !number.is_multiple_of(5))
    }

    /// A student's own, in the step with this key. No number on the Practice page gives it.
    pub fn of_student(exercise: Exercise, seed: u32, key: &str) -> Self {
        Self::first_fair(exercise, stream(seed, Purpose::Weights, number_of(key)), true)
    }

    fn first_fair(exercise: Exercise, mut random: Stream, must_learn: bool) -> Self {
        loop {
            let problem = Self::of(exercise, link::read(&draw(exercise, &mut random)).doc);
            let learns = problem.trace.after != problem.trace.before;
            if learns == (must_learn || exercise != Exercise::Perceptron) && problem.tells_slips_apart() {
                return problem;
            }
        }
    }

    /// Of a run with one example and one output.
    pub fn of(exercise: Exercise, doc: Document) -> Self {
        let run = Run::new(&doc.run).expect("one example needs no optional feature");
        let (numbering, trace) = (run.numbering(), run.trace(0));
        let layers = numbering.layers.iter().enumerate();
        let units: Vec<Unit> =
            layers.flat_map(|(layer, shape)| (0..shape.units).map(move |unit| (layer, unit))).collect();
        let forward = units.iter().flat_map(|&unit| [Quantity::Net(unit), Quantity::Output(unit)]);
        let backward = || {
            (0..numbering.layers.len())
                .rev()
                .flat_map(|layer| units.iter().filter(move |unit| unit.0 == layer))
        };
        let weights = backward().flat_map(|&(layer, unit)| {
            (0..=numbering.layers[layer].inputs)
                .map(move |input| Quantity::Weight(Connection { layer, unit, input }))
        });
        let lines = match exercise {
            Exercise::Perceptron => forward.chain([Quantity::Error]).chain(weights).collect(),
            Exercise::DeltaRule => {
                forward.skip(1).chain([Quantity::Error, Quantity::Loss]).chain(weights).collect()
            }
            Exercise::Forward => forward.chain([Quantity::Loss]).collect(),
            Exercise::Logistic | Exercise::Backpropagation => {
                forward.chain(backward().map(|&unit| Quantity::Delta(unit))).chain(weights).collect()
            }
        };
        Self { exercise, doc, numbering, trace, lines, run }
    }

    pub fn last_unit(&self) -> Unit {
        (self.numbering.layers.len() - 1, 0)
    }

    /// The unit that a line is about.
    pub fn unit_of(&self, quantity: Quantity) -> Unit {
        match quantity {
            Quantity::Net(unit) | Quantity::Output(unit) | Quantity::Delta(unit) => unit,
            Quantity::Weight(connection) => (connection.layer, connection.unit),
            Quantity::Error | Quantity::Loss => self.last_unit(),
        }
    }

    fn index(&self, connection: Connection) -> usize {
        self.numbering.index(connection).expect("every unit here has a bias")
    }

    /// Before the update.
    pub fn weight(&self, connection: Connection) -> f64 {
        self.trace.before[self.index(connection)]
    }

    /// What the engine got.
    pub fn truth(&self, quantity: Quantity) -> f64 {
        let (layer, unit) = self.unit_of(quantity);
        let values = &self.trace.layers[layer];
        match quantity {
            Quantity::Net(_) => values.net[unit],
            Quantity::Output(_) => values.output[unit],
            Quantity::Delta(_) | Quantity::Error => values.delta[unit],
            Quantity::Loss => self.run.loss(),
            Quantity::Weight(connection) => self.trace.after[self.index(connection)],
        }
    }

    pub fn symbols(&self, notation: Notation) -> Symbols {
        Symbols::new(notation, || self.numbering.clone())
    }

    /// What is asked, with `$formulas$` in Mitchell's symbols.
    pub fn statement(&self) -> &'static str {
        match self.exercise {
            Exercise::Perceptron => {
                r"This threshold unit gives $o=1$ if $\net>0\text{,}$ and otherwise 0. Apply the perceptron rule once."
            }
            Exercise::DeltaRule => {
                r"This linear unit has the error $E=\frac{1}{2}(t-o)^2\text{.}$ Apply the delta rule once."
            }
            Exercise::Logistic => {
                r"This unit gives $o=σ(\net)\text{,}$ and has the error $E=\frac{1}{2}(t-o)^2\text{.}$ Take one step of gradient descent, with $δ=-∂E/∂\net\text{.}$"
            }
            Exercise::Forward => {
                r"Each unit gives $o=σ(\net)\text{.}$ Send the example through, and find its error $E=\frac{1}{2}(t-o)^2\text{.}$"
            }
            Exercise::Backpropagation => {
                r"Each unit gives $o=σ(\net)\text{,}$ and the error is $E=\frac{1}{2}(t-o)^2\text{.}$ Make one update by backpropagation, with $δ=-∂E/∂\net\text{.}$"
            }
        }
    }

    pub fn title(&self) -> &'static str {
        self.exercise.label()
    }
}
