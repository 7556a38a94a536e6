//! What the engine's options and weights are called, in a link and on the page.

use downhill_core::{
    Bias, Connection, LayerShape, Learner, Numbering, Optimizer, Phase, Pooling, Reduce, Schedule,
};

use crate::{choices, format};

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
    Sgd "sgd" "Gradient descent (SGD)",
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
    /// “105 parameters: 88 weights and 17 biases”.
    fn parameters(&self) -> String;
    /// “2–8–8–1”.
    fn outline(&self) -> String;
}

impl WeightNames for Numbering {
    fn subscript(&self, connection: Connection) -> String {
        match (self.number(connection.layer, connection.unit), self.source(connection)) {
            _ if self.is_surface => (connection.unit + 1).to_string(),
            (_, i) if matches!(self.layers[..], [LayerShape { units: 1, .. }]) => i.to_string(),
            (j @ ..10, i @ ..10) => format!("{j}{i}"),
            (j, i) => format!("{j},{i}"),
        }
    }

    fn label(&self, index: usize) -> String {
        self.connection(index)
            .map_or("slope".into(), |connection| format!("$w_{{{}}}$", self.subscript(connection)))
    }

    fn parameters(&self) -> String {
        let biases = if self.has_bias { self.layers.iter().map(|layer| layer.units).sum() } else { 0 };
        let (all, in_layers) = (self.weight_count(), self.span(self.layers.len() - 1).end);
        let kinds = [
            (in_layers - biases, "weight", "weights"),
            (biases, "bias", "biases"),
            (all - in_layers, "PReLU slope", "PReLU slopes"),
        ];
        let counted = |(count, one, many)| {
            format!("{} {}", format::count(count as u64), if count == 1 { one } else { many })
        };
        let kinds: Vec<String> = kinds.into_iter().filter(|kind| kind.0 > 0).map(counted).collect();
        let all = format::counted(all, "parameter");
        if kinds.len() > 1 { format!("{all}: {}", format::list(&kinds)) } else { all }
    }

    fn outline(&self) -> String {
        let widths = [self.inputs].into_iter().chain(self.layers.iter().map(|layer| layer.units));
        widths.map(|width| width.to_string()).collect::<Vec<_>>().join("–")
    }
}
