//! The values of a configuration that are more than a number.

use downhill_common::choices;
use downhill_core::Activation;

choices!(enum Start {
    Xavier "xavier" "Xavier",
    He "he" "He",
    Uniform "uniform" "Uniform",
    Zero "zero" "Zero",
    Playground "playground" "TF Playground",
});

choices!(enum Precision {
    F32 "f32" "32-bit",
    F64 "f64" "64-bit",
});

choices!(enum LossChoice {
    Auto "auto" "Automatic",
    Squared "squared" "Squared error",
    CrossEntropy "cross-entropy" "Cross-entropy",
});

choices!(enum StopWhen {
    Never "never" "Never",
    Epochs "epochs" "At last epoch",
    Loss "loss" "At a loss",
    Plateau "plateau" "On a plateau",
});

/// The number of units in each hidden layer.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Widths(pub Vec<u32>);

impl Widths {
    /// New layers are as wide as the last.
    pub fn with_layers(&self, layers: usize) -> Self {
        let mut widths = self.0.clone();
        widths.resize(layers, self.0.last().copied().unwrap_or(4));
        Self(widths)
    }
}

/// One activation for all hidden layers, or one for each. Never empty, and never the same one repeated.
#[derive(Clone, Debug, PartialEq)]
pub struct Activations(Vec<Activation>);

impl Activations {
    pub fn new(mut each: Vec<Activation>) -> Self {
        let first = each.first().copied().unwrap_or(Activation::Tanh);
        if each.iter().all(|&activation| activation == first) {
            each = vec![first];
        }
        Self(each)
    }

    /// The last one listed goes on to any further layers.
    pub fn of_layer(&self, layer: usize) -> Activation {
        self.0[layer.min(self.0.len() - 1)]
    }

    pub fn for_layers(&self, layers: usize) -> Vec<Activation> {
        (0..layers).map(|layer| self.of_layer(layer)).collect()
    }

    pub fn listed(&self) -> &[Activation] {
        &self.0
    }
}

/// The last layer's activation.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Output {
    Auto,
    Chosen(Activation),
}
