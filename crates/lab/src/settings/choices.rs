//! The settings that are one of a fixed set, with each option's name in a link and label on the page.

use downhill_core::{Bias, Optimizer, Phase, Pooling, Reduce, Schedule};

/// Gives names and labels to an existing enum, or declares a new one whose default is its first option.
macro_rules! choices {
    (impl $type:ident { $($variant:ident $name:literal $label:literal,)+ }) => {
        impl $crate::settings::Choice for $type {
            const OPTIONS: &[(Self, &str, &str)] = &[$((Self::$variant, $name, $label)),+];
        }
    };
    ($(#[$doc:meta])* enum $type:ident { $($variant:ident $name:literal $label:literal,)+ }) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
        pub enum $type {
            #[default]
            $($variant),+
        }
        choices!(impl $type { $($variant $name $label,)+ });
    };
}

choices!(enum DataSet {
    Blobs "blobs" "Blobs",
    Ring "ring" "Ring",
    Xor "xor" "XOR",
    Spiral "spiral" "Spiral",
    Moons "moons" "Moons",
    Pinwheel "pinwheel" "Pinwheel",
    AndTable "and-table" "AND table",
    OrTable "or-table" "OR table",
    XorTable "xor-table" "XOR table",
    Line "line" "Line",
    Valley "valley" "Off-centre line",
    Wave "wave" "Wave",
    Plane "plane" "Plane",
    Hills "hills" "Hills",
    Encoder "encoder" "Encoder",
    Bars "bars" "Shifted bars",
    Digits "digits" "8×8 digits",
    Mnist "mnist" "MNIST",
    Formula "formula" "Formula",
    Iris "iris" "Iris",
    Penguins "penguins" "Penguins",
    Table "table" "Your table",
    Own "own" "Your own",
});

choices!(
    /// What a network answers with.
    enum Answer {
        Auto "auto" "Automatic",
        Classes "classes" "A class",
        Number "number" "A number",
    }
);

choices!(enum Feature {
    X1 "x1" "x₁",
    X2 "x2" "x₂",
    X1Squared "x1x1" "x₁²",
    X2Squared "x2x2" "x₂²",
    Product "x1x2" "x₁x₂",
    SinX1 "sin1" "sin x₁",
    SinX2 "sin2" "sin x₂",
});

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

choices!(enum Method {
    Backpropagation "backpropagation" "Backpropagation",
    Perceptron "perceptron" "Perceptron rule",
    DeltaRule "delta-rule" "Delta rule",
    LinearProgramming "linear-programming" "Linear programming",
    Perturbation "perturbation" "Random perturbation",
    FiniteDifferences "finite-differences" "Finite differences",
    Bayesian "bayesian" "Bayesian (HMC)",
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

choices!(enum Stride {
    Epoch "epoch" "Epoch",
    Update "update" "Update",
    Example "example" "Example",
    Line "line" "Line",
});

choices!(enum Cost {
    Epochs "epochs" "by epoch",
    Updates "updates" "by update",
    Passes "passes" "by pass over the data",
});

choices!(enum Tool {
    None "none" "None",
    Draw "draw" "Draw",
    Move "move" "Move",
    Erase "erase" "Erase",
});

choices!(enum Blank {
    None "none" "None",
    Classes "classes" "For classes",
    Curve "curve" "For a curve",
});

choices!(enum Page {
    Playground "playground" "Playground",
    Activations "activations" "Activations",
    Lessons "lessons" "Lessons",
    Write "write" "Write a lesson",
});

choices!(enum RacedOn {
    Train "train" "train",
    Test "test" "test",
});

choices!(enum Scale {
    Linear "linear" "Linear",
    Log "log" "Log",
});

choices!(
    /// A panel of the stage.
    enum Panel {
        Network "network" "Network",
        Result "result" "Result",
        Loss "loss" "Loss",
        Activation "activation" "Activation",
        Curves "curves" "Value and slope",
        Table "table" "Table",
        Features "features" "First layer",
        Sketchpad "sketchpad" "Sketchpad",
        Race "race" "Race",
        Surface "surface" "Error surface",
        Contours "contours" "From above",
        GradientCheck "gradient-check" "Gradient check",
        Gradients "gradients" "Gradient sizes",
        Weights "weights" "Weights",
        Remap "remap" "Re-mapped data",
        Collapse "collapse" "As one layer",
        Signals "signals" "Signals",
        Numbers "numbers" "With the numbers in",
        Algorithm "algorithm" "Algorithm",
    }
);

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
