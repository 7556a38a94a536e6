//! What the engine's options and weights are called, in a link and on the page.

use downhill_core::{
    Bias, Connection, LayerShape, Learner, Numbering, Optimizer, Phase, Pooling, Reduce, Schedule,
};

use crate::choices;

choices!(impl Learner {
    Backpropagation "backpropagation" "Backpropagation",
    Perceptron "perceptron" "Perceptron rule",
    DeltaRule "delta-rule" "Delta rule",
    LinearProgramming "linear-programming" "Linear programming",
    Perturbation "perturbation" "Random perturbation",
    FiniteDifferences "finite-differences" "Finite differences",
    Bayesian "bayesian" "Bayesian (HMC)",
});

choices!(impl Bias {
    Learned "learned" "Learned",
    Fixed "fixed" "Fixed",
    None "none" "None",
});

choices!(impl Pooling {
    Max "max" "Maximum",
    Mean "mean" "Mean",
    None "none" "None",
});

choices!(impl Reduce {
    Mean "mean" "Mean",
    Sum "sum" "Sum",
});

choices!(impl Optimizer {
    Sgd "sgd" "Plain descent",
    Momentum "momentum" "Momentum",
    Nesterov "nesterov" "Nesterov",
    AdaGrad "adagrad" "AdaGrad",
    RmsProp "rmsprop" "RMSProp",
    Adam "adam" "Adam",
    Rprop "rprop" "Rprop",
    Lbfgs "lbfgs" "L-BFGS",
});

choices!(impl Schedule {
    Fixed "fixed" "Fixed",
    Steps "steps" "Step decay",
    Exponential "exponential" "Exponential",
    Inverse "inverse" "1/t decay",
    Adaptive "adaptive" "Grow or shrink",
    Plateau "plateau" "Cut on plateau",
});

choices!(impl Phase {
    Training "training" "Training",
    Pretraining "pretraining" "Pre-training",
});

pub trait WeightNames {
    /// The “ji” of w_ji, with a comma where either has two digits. A lone unit's weights have only their i.
    fn subscript(&self, connection: Connection) -> String;
    /// The name of a weight in the flat list, as a chart writes it.
    fn label(&self, index: usize) -> String;
    /// The same in plain text, for a menu.
    fn plain_label(&self, index: usize) -> String;
    /// “2–8–8–1”.
    fn outline(&self) -> String;
}

impl WeightNames for Numbering {
    fn subscript(&self, connection: Connection) -> String {
        match (self.number(connection.layer, connection.unit), self.source(connection)) {
            (_, i) if matches!(self.layers[..], [LayerShape { units: 1, .. }]) => i.to_string(),
            (j @ ..10, i @ ..10) => format!("{j}{i}"),
            (j, i) => format!("{j},{i}"),
        }
    }

    fn label(&self, index: usize) -> String {
        self.connection(index)
            .map_or("slope".into(), |connection| format!("$w_{{{}}}$", self.subscript(connection)))
    }

    fn plain_label(&self, index: usize) -> String {
        let lowered = |digit: char| {
            digit.to_digit(10).and_then(|digit| char::from_u32('₀' as u32 + digit)).unwrap_or(digit)
        };
        self.connection(index).map_or("slope".into(), |connection| {
            ['w'].into_iter().chain(self.subscript(connection).chars().map(lowered)).collect()
        })
    }

    fn outline(&self) -> String {
        let widths = [self.inputs].into_iter().chain(self.layers.iter().map(|layer| layer.units));
        widths.map(|width| width.to_string()).collect::<Vec<_>>().join("–")
    }
}
