//! What a claim can measure: each measure's name, meaning and needs. `measures.rs` takes them.

use downhill_common::{Choice, choices};
use downhill_data::Task;
use downhill_run::Config;

choices!(enum Measure {
    TestAccuracy "test_accuracy" "Test accuracy",
    Accuracy "accuracy" "Training accuracy",
    TestLoss "test_loss" "Test loss",
    Loss "loss" "Training loss",
    TestR2 "test_r2" "Test R²",
    Parameters "parameters" "Parameters",
    Epochs "epochs" "Epochs",
    Updates "updates" "Updates",
    Passes "passes" "Passes over the data",
    Rate "rate" "Learning rate",
    Baseline "baseline" "Score of guessing",
    Examples "examples" "Training examples",
    ValidationLoss "validation_loss" "Validation loss",
    ExactLoss "exact_loss" "Least-squares loss",
    DivergentRate "divergent_rate" "Rate at which a linear unit diverges",
    WeightSize "weight_size" "Root mean square of the weights",
    ShareNearZero "share_near_zero" "Share of weights within 0.01 of zero",
    Dead "dead" "Dead units",
    BestEpoch "best_epoch" "Epoch of the least validation loss",
    Diverged "diverged" "1 if the run has diverged",
    Stopped "stopped" "1 if it has stopped by itself",
    Separable "separable" "1 if linear programming separates the classes",
    Acceptance "acceptance" "Share of proposals accepted",
    Images "images" "Examples that pre-training sees",
    EpochRises "epoch_rises" "Epochs in which the loss rose",
    UpdateRises "update_rises" "Updates in which the loss rose",
    MemberTestLoss "member_test_loss" "Mean squared-error test loss of the ensemble's members",
    Dropped "dropped" "Share of units that the latest update dropped",
    Patchiness "patchiness" "Correlation of a first-layer weight with that of the pixel below",
    GeneratedClasses "generated_classes" "Classes among 12 generated images",
    GeneratedGap "generated_gap" "Distance of generated images from the nearest real ones",
    Wiggle "wiggle" "Total rise and fall of a one-input fit",
    RedrawGap "redraw_gap" "Distance that a one-input fit moves when the data is redrawn",
    Bend "bend" "Departure of the last net input from a plane",
    Weight "weight" "A weight",
    Delta "delta" "A unit's δ for the next example",
    Output "output" "The first output",
    SecondOutput "second_output" "The second output",
    OutputSum "output_sum" "The sum of the outputs",
    Spread "spread" "Standard deviation of the members' outputs",
    Precision "precision" "Precision for class 1",
    Recall "recall" "Recall for class 1",
    Confused "confused" "Test examples that are wrongly put in or out of a class",
    Gradient "gradient" "Root mean square of a layer's gradient",
    Moved "moved" "Largest change in a layer's weights",
    UnitGap "unit_gap" "Largest difference between the weights of a layer's first two units",
    GradientGap "gradient_gap" "Largest difference between backpropagation and finite differences",
    Slope "slope" "Derivative of the first layer's activation",
    EpochsTo "epochs_to" "Epochs until the loss was first below a value",
    PassesTo "passes_to" "Passes until the loss was first below a value",
});

impl Measure {
    /// What follows its `@`, if anything does.
    pub fn argument(self) -> Option<&'static str> {
        Some(match self {
            Self::Weight => "its place in the list of weights, from 0",
            Self::Delta => "the unit's number",
            Self::Output | Self::SecondOutput | Self::OutputSum | Self::Spread => "the inputs",
            Self::Precision | Self::Recall => "a threshold",
            Self::Confused => "the class",
            Self::Gradient | Self::Moved | Self::UnitGap => "the layer, from 1",
            Self::GradientGap => "the step ε",
            Self::Slope => "a net input",
            Self::EpochsTo | Self::PassesTo => "the value",
            _ => return None,
        })
    }

    /// Those that a menu offers.
    pub fn usual() -> impl Iterator<Item = Self> {
        Self::all().filter(|&measure| measure <= Self::BestEpoch)
    }

    pub fn is_share(self) -> bool {
        use Measure::*;
        matches!(self, Accuracy | TestAccuracy | ShareNearZero | Acceptance | Dropped | Precision | Recall)
    }

    pub fn is_count(self) -> bool {
        use Measure::*;
        matches!(
            self,
            Parameters
                | Updates
                | Examples
                | Dead
                | BestEpoch
                | Images
                | Confused
                | EpochsTo
                | EpochRises
                | UpdateRises
        )
    }

    /// What it needs that this run lacks.
    pub fn need(self, config: &Config) -> Option<&'static str> {
        use Measure::*;
        let (shape, split) = (config.data.shape(), config.split());
        let has_classes = shape.task != Task::Regression;
        match self {
            Accuracy | TestAccuracy | Confused if !has_classes => Some("data with classes"),
            Precision | Recall if !has_classes || config.output_width() != 1 => {
                Some("two classes and one output")
            }
            TestR2 if has_classes => Some("a number to predict"),
            TestAccuracy | TestLoss | TestR2 | Confused | MemberTestLoss | GeneratedClasses
            | GeneratedGap
                if split.test == 0 =>
            {
                Some("a test set")
            }
            ValidationLoss | BestEpoch if split.validation == 0 => Some("early stopping"),
            Wiggle | RedrawGap if shape.inputs.len() != 1 => Some("data with one input"),
            Bend if shape.inputs.len() != 2 => Some("data with two inputs"),
            GeneratedClasses | GeneratedGap if config.pretraining_epochs() == 0 => Some("pre-training"),
            ExactLoss | DivergentRate if config.hidden_layers() > 0 => Some("a single linear unit"),
            _ => None,
        }
    }

    /// The manual's table of them.
    pub fn manual() -> String {
        let row = |measure: Self| {
            format!(
                "| `{}` | {} | {} |\n",
                measure.name(),
                measure.label(),
                measure.argument().unwrap_or_default()
            )
        };
        format!(
            "\n| Measure | Meaning | After `@` |\n| --- | --- | --- |\n{}",
            Self::all().map(row).collect::<String>()
        )
    }
}
