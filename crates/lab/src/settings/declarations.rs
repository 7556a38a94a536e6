//! Every setting, declared once. The defaults are those of link version 1: links leave them out, so they can
//! never change.

use downhill_core::{Activation, Bias, Optimizer, Phase, Pooling, Reduce, Schedule};

use super::rules::*;
use super::setting::{declare, label};
use super::*;
use crate::data::{OwnRows, Table};
use crate::formula::Formula;
use crate::lesson::BuiltIn;
use crate::limits;

const ROWS: f64 = limits::ROWS as f64;
const COLUMNS: f64 = limits::COLUMNS as f64;
const EPOCHS: f64 = limits::EPOCHS as f64;

declare! {
    Data {
        /// The examples to learn from.
        data: DataSet = DataSet::Spiral, label("Data");
        /// Your own examples: the inputs, a colon and the targets, with `;` between examples.
        rows: OwnRows = OwnRows::default(), label("Rows").when(OWN_DATA).bulky();
        /// The left, right, bottom and top of the sheet that your own examples are drawn on.
        frame: Vec<f64> = Vec::new(), label("Frame").within(-limits::MAGNITUDE, limits::MAGNITUDE).when(OWN_DATA).bulky();
        /// The function to learn, as a formula in x, or in x1 and x2.
        function: Formula = Formula::TARGET, label("Target").when(FROM_FORMULA);
        /// Its inputs lie between minus and plus this.
        span: f64 = 2.0, label("Inputs ±").within(0.001, 1000.0).log_slider(0.5, 10.0).when(FROM_FORMULA);
        /// Your own table, as `readTable` gives it.
        table: Table = Table::default(), label("Table").when(OWN_TABLE).bulky();
        /// The table's column that is the target, from 1. 0 leaves it to a guess.
        predict: u32 = 0, label("Target column").within(0.0, COLUMNS).when(TABULAR).unlisted();
        /// The table's columns that are inputs, from 1. `none` leaves them to a guess.
        columns: Vec<u32> = Vec::new(), label("Input columns").within(1.0, COLUMNS).when(TABULAR).unlisted();
        /// Whether the target is a class or a number. `auto` decides from its values.
        task: Answer = Answer::Auto, label("Predict").when(TABULAR).unlisted();
        /// How far the examples stray from the true pattern.
        noise: f64 = 0.12, label("Noise").within(0.0, 2.0).slider(0.0, 1.0).when(GENERATED);
        /// How many examples are drawn, training and test together.
        points: u32 = 400, label("Points").within(4.0, ROWS).log_slider(10.0, 2000.0).when(GENERATED).folded();
        /// How many classes there are.
        classes: u32 = 3, label("Classes").within(3.0, 6.0).when(PINWHEEL);
        /// Train on bars in the left half, and test on bars in the right half.
        shift: bool = false, label("Test on new positions").when(BARS);
        /// The share of the examples that is kept back for testing.
        test: f64 = 0.3, label("Test share").within(0.0, 0.9).when(SAMPLED).folded();
        /// How many training examples have a label. Only pre-training sees the rest.
        labels: Amount = Amount::All, label("Labels").within(1.0, ROWS).log_slider(10.0, 1000.0).when(LABELLED).folded();
        /// The share of training labels that is replaced by a wrong one.
        wrong: f64 = 0.0, label("Wrong labels").within(0.0, 1.0).slider(0.0, 0.5).when(LABELLED).folded();
        /// The seed of the data and its split.
        sample: u32 = 1, label("Redraw").when(SAMPLED).folded();
        /// TensorFlow Playground's seed, as text. With it, the six sets that that site has are drawn as it draws them.
        playground: String = String::new(), label("Playground seed").within(0.0, 256.0).when(IMPORTED).folded();
    }
    Network {
        /// The number of units in each hidden layer.
        hidden: Widths = Widths(vec![8, 8]), label("Hidden layers").within(1.0, limits::UNITS as f64).when(LAYERED);
        /// The activation of the hidden layers, or one for each. `name:value` sets a parameter.
        activation: Activations = Activations::new(vec![Activation::Tanh]), label("Activation").when(HAS_HIDDEN);
        /// The activation called `custom`, as a formula in x.
        formula: Formula = Formula::ACTIVATION, label("Formula").when(OWN_ACTIVATION);
        /// The number of filters in a convolutional first layer, whose units share their weights. 0 for none.
        filters: u32 = 0, label("Shared filters").within(0.0, 64.0).slider(0.0, 12.0).when(PATTERNS);
        /// The side of the window that a filter sees.
        window: u32 = 3, label("Window").within(1.0, 28.0).slider(2.0, 8.0).when(CONVOLVED);
        /// How neighbouring positions of a filter are merged.
        pooling: Pooling = Pooling::Max, label("Pooling").when(CONVOLVED);
        /// The side of a pool. `all` pools over every position.
        pool: Amount = Amount::Of(2), label("Pool size").within(1.0, 2000.0).slider(2.0, 6.0).when(POOLED);
        /// What the network is given of each point.
        features: Vec<Feature> = vec![Feature::X1, Feature::X2], label("Inputs").when(PLOTTABLE).folded();
        /// The last layer's activation. `auto` is sigmoid for two classes, softmax for more, else linear.
        output: Output = Output::Auto, label("Output").when(LAYERED).folded();
        /// Two classes have the targets −1 and 1 instead of 0 and 1, and `output=auto` is tanh.
        signed: bool = false, label("Targets of ±1").when(CAN_SIGN).folded();
        /// Whether biases are learned, stay at their starting values, or are left out.
        bias: Bias = Bias::Learned, label("Biases").folded();
        /// How the starting weights are drawn. `uniform` draws biases too, `playground` starts them at 0.1, and the others at 0.
        init: Start = Start::Xavier, label("Start").when(DRAWN).folded();
        /// Starting weights lie between minus and plus this.
        spread: f64 = 0.5, label("Within ±").within(0.0, 1000.0).log_slider(0.01, 10.0).when(UNIFORM).folded();
        /// Given starting weights: layer by layer, unit by unit, the bias and then the incoming weights.
        weights: Vec<f64> = Vec::new(), label("Given weights").within(-limits::MAGNITUDE, limits::MAGNITUDE).unlisted();
        /// The seed of the starting weights and of every random choice in training.
        seed: u32 = 1, label("New weights").unlisted();
        /// The precision of the arithmetic.
        precision: Precision = Precision::F32, label("Precision").folded();
    }
    Learning {
        /// The rule that changes the weights.
        learner: Method = Method::Backpropagation, label("Learner");
        /// The learning rate η.
        rate: f64 = 0.1, label("Learning rate").within(0.0, 1e6).log_slider(0.001, 10.0).when(RATED).live().unlisted();
        /// The standard deviation σ of a random nudge.
        nudge: f64 = 0.5, label("Nudge size").within(0.0, 1e6).log_slider(0.001, 10.0).when(PERTURBED).live().unlisted();
        /// The distance ε that a weight is moved each way to measure its slope.
        epsilon: f64 = 0.001, label("Distance ε").within(1e-12, 10.0).log_slider(1e-7, 1.0).when(MEASURES_SLOPES).live();
        /// How many examples make one update. 1 is online learning. A short last batch is used.
        batch: Amount = Amount::Of(10), label("Batch size").within(1.0, ROWS).log_slider(1.0, 200.0).when(BATCHED).live();
        /// How a gradient becomes a step.
        optimizer: Optimizer = Optimizer::Sgd, label("Optimizer").when(DESCENDS).live();
        /// The share of the last step that carries over into the next.
        momentum: f64 = 0.9, label("Momentum").within(0.0, 0.999).slider(0.0, 0.99).when(HAS_MOMENTUM).live();
        /// How the learning rate changes from epoch to epoch.
        schedule: Schedule = Schedule::Fixed, label("Rate schedule").when(SCHEDULED).live();
        /// The number of epochs after which the rate has halved.
        halving: u32 = 100, label("Halves after").within(1.0, EPOCHS).log_slider(1.0, 1000.0).when(DECAYS).live();
        /// The standard deviation of the Gaussian prior on each weight.
        prior: f64 = 1.0, label("Prior width").within(0.001, 1000.0).log_slider(0.1, 10.0).when(BAYESIAN);
        /// The standard deviation of the noise that the model expects on targets.
        scatter: f64 = 0.2, label("Expected noise").within(0.001, 1000.0).log_slider(0.02, 2.0).when(BAYESIAN_FIT);
        /// Leapfrog steps in each proposal.
        leaps: u32 = 30, label("Leaps").within(1.0, 1000.0).log_slider(1.0, 200.0).when(BAYESIAN).folded();
        /// Epochs that tune the leapfrog step and whose samples are discarded.
        warmup: u32 = 100, label("Warm-up").within(0.0, EPOCHS).log_slider(10.0, 1000.0).when(BAYESIAN).folded();
        /// What is minimised. `auto` is cross-entropy where it applies, else ½ Σ (t − o)².
        loss: LossChoice = LossChoice::Auto, label("Loss").when(LAYERED).folded();
        /// Whether a batch's examples are averaged or summed, in the gradient and in the reported loss.
        reduce: Reduce = Reduce::Mean, label("Over examples").folded();
        /// Reorder the examples each epoch.
        shuffle: bool = true, label("Shuffle each epoch").when(ORDERED).folded();
        /// When training ends by itself.
        stop: StopWhen = StopWhen::Never, label("Stop").when(ITERATES).folded();
        /// The training loss at which to stop.
        goal: f64 = 0.01, label("At loss").within(0.0, 1e12).log_slider(1e-5, 10.0).when(HAS_GOAL).folded();
    }
    Regularisation {
        /// Adds l2·w to each weight's gradient, but not to a bias's.
        l2: f64 = 0.0, label("L2 decay").within(0.0, 1000.0).log_slider(1e-5, 1.0).when(DESCENDS).live();
        /// Adds l1·sign(w) to each weight's gradient, but not to a bias's.
        l1: f64 = 0.0, label("L1 decay").within(0.0, 1000.0).log_slider(1e-5, 1.0).when(DESCENDS).live();
        /// The probability that a hidden unit is dropped while training.
        dropout: f64 = 0.0, label("Dropout").within(0.0, 0.95).slider(0.0, 0.9).when(CAN_DROP).live();
        /// Stop when the validation loss no longer improves, and go back to the best weights.
        early: bool = false, label("Early stopping").when(CAN_STOP_EARLY);
        /// The share of the training examples that early stopping watches, and does not train on.
        validation: f64 = 0.25, label("Validation share").within(0.05, 0.9).slider(0.05, 0.5).when(STOPS_EARLY);
        /// How many epochs without improvement count as none.
        patience: u32 = 50, label("Patience").within(1.0, EPOCHS).log_slider(1.0, 1000.0).when(WAITS);
        /// How many networks are trained from different starts, their outputs averaged.
        members: u32 = 1, label("Averaged networks").within(1.0, 50.0).slider(1.0, 12.0).when(CAN_AVERAGE);
        /// Train each averaged network on its own resample of the training set.
        resample: bool = false, label("Resample for each").when(AVERAGED);
        /// Epochs of contrastive divergence for each hidden layer, before training. 0 for none.
        pretrain: u32 = 0, label("Pre-training").within(0.0, limits::PRETRAINING_EPOCHS as f64).slider(0.0, 60.0).when(CAN_PRETRAIN);
        /// The learning rate of pre-training.
        prerate: f64 = 0.2, label("Pre-training rate").within(0.0, 100.0).log_slider(0.01, 1.0).when(PRETRAINED);
    }
    Timeline {
        /// Changes made on the way, as `rate:0.01@200` or, for weight 12, `w12:0.5@200`, with `;` between them.
        changes: Changes = Changes::default(), label("Changes");
        /// The length of the timeline. Playing goes on past it unless `stop=epochs`.
        epochs: u32 = 500, label("Epochs").within(1.0, EPOCHS).log_slider(1.0, 10_000.0);
        /// The phase reached.
        phase: Phase = Phase::Training, label("Phase").when(PRETRAINED);
        /// The number of whole epochs done. The page opens there, paused.
        epoch: u32 = 0, label("Epoch").within(0.0, EPOCHS);
        /// The number of updates done since that epoch.
        update: u32 = 0, label("Update").within(0.0, ROWS);
        /// The example reached in the next update's batch. Finite differences count weights instead.
        example: u32 = 1, label("Example").within(1.0, limits::WEIGHTS as f64);
        /// The line of the algorithm reached with that example. 0 for the example as a whole.
        line: u32 = 0, label("Line").within(0.0, 99.0);
    }
    Display {
        /// The built-in lesson that is open. Its step's settings take the place of the defaults.
        lesson: BuiltIn = BuiltIn(None), label("Lesson");
        /// A lesson of your own, in Markdown. It is opened in the same way.
        notes: String = String::new(), label("Notes").within(0.0, 200_000.0);
        /// The open step, from 1.
        step: u32 = 1, label("Step").within(1.0, 1000.0);
        /// Fit a frame in slides or a course page, without the top bar.
        embed: bool = false, label("Embedded");
        /// The page that is open.
        page: Page = Page::Playground, label("Page");
        /// The activation that the Activations page studies.
        study: Activation = Activation::Swish(1.0), label("Studied").when(STUDYING);
        /// Up to two more that it is compared with.
        versus: Versus = Versus::default(), label("Compared with").when(STUDYING);
        /// The x at which compared activations are read.
        probe: f64 = 2.0, label("Probe at x").within(-100.0, 100.0).slider(-4.0, 4.0);
        /// Compared activations are plotted from minus to plus this, or as far as the probe.
        reach: f64 = 4.0, label("Plot to ±").within(0.1, 100.0).log_slider(1.0, 20.0);
        /// What a press on the result does to the examples.
        tool: Tool = Tool::None, label("Drawing tool");
        /// The class of the points that are drawn.
        ink: u32 = 1, label("Class to draw").within(0.0, 5.0);
        /// An empty sheet that covers the result, until its first point replaces the data.
        blank: Blank = Blank::None, label("Blank sheet").when(DRAWING);
        /// The panels on the stage.
        views: Vec<Panel> = Panel::USUAL.to_vec(), label("Views");
        /// Controls to hide: keys of settings, `play`, `step`, `rewind`, `timeline`, and `layers` for their number alone.
        hide: Vec<ControlName> = Vec::new(), label("Hidden controls");
        /// What one step along the timeline is.
        stride: Stride = Stride::Epoch, label("Step by");
        /// Variants to run side by side, as `batch:1;batch:all`. `~` joins several settings in one variant.
        race: Race = Race::default(), label("Race");
        /// A run kept as a ghost, as its differences from the defaults: `data:spiral~rate:0.03`.
        pin: Variant = Variant::default(), label("Pinned run");
        /// Which loss the curves of a race show.
        judge: RacedOn = RacedOn::Train, label("Race on");
        /// What the loss is plotted against.
        axis: Cost = Cost::Epochs, label("Loss by");
        /// The selected unit, counting from the first input. 0 for none.
        unit: u32 = 0, label("Unit").within(0.0, 20_000.0);
        /// The selected weight into that unit, from 1. 0 is its bias.
        input: u32 = 1, label("Weight").within(0.0, limits::WEIGHTS as f64);
        /// The drawing on the sketchpad: x,y pairs from 0 to 100, with `;` between strokes.
        sketch: Strokes = Strokes::default(), label("Sketch");
        /// The error surface's first weight, by its place in the list of weights, from 0.
        across: u32 = 0, label("First weight").within(0.0, limits::WEIGHTS as f64).slider(0.0, 20.0);
        /// The error surface's second weight.
        along: u32 = 1, label("Second weight").within(0.0, limits::WEIGHTS as f64).slider(0.0, 20.0);
        /// How far the error surface is turned, in degrees.
        turn: f64 = 38.0, label("Turn").within(-180.0, 180.0);
        /// From how high the error surface is seen, in degrees.
        tilt: f64 = 30.0, label("Tilt").within(0.0, 90.0);
        /// How much the middle of the error surface is enlarged.
        zoom: f64 = 1.0, label("Zoom").within(0.015625, 64.0).log_slider(0.25, 4.0);
        /// Two units of the layer, from 1, as the axes of the re-mapped data. `none` for principal components.
        pair: Vec<u32> = Vec::new(), label("Units as axes").within(1.0, limits::UNITS as f64);
        /// The two columns of a table that the result is drawn over, from 1. `none` picks two that tell much.
        slice: Vec<u32> = Vec::new(), label("Slice").within(1.0, COLUMNS).when(TABULAR);
        /// The scale of the loss axis.
        scale: Scale = Scale::Linear, label("Loss scale");
        /// The layer that the activation panel shows, from 1.
        layer: u32 = 1, label("Layer").within(1.0, limits::HIDDEN_LAYERS as f64 + 2.0);
    }
}
