//! Every setting, declared once: its help, its key in a link, where it is held and its control.

use downhill_common::limits;
use downhill_run::Field;
use downhill_views::Panel;

use super::setting::{Section, declare, field, label};
use super::{Document, Page, Tool};

const ROWS: f64 = limits::ROWS as f64;
const COLUMNS: f64 = limits::COLUMNS as f64;
const EPOCHS: f64 = limits::EPOCHS as f64;

declare! {
    Data {
        /// The examples to learn from.
        Data "data" run.data.set, field(Field::Data, "Data");
        /// Your own examples: the inputs, a colon and the targets, with `;` between examples.
        Rows "rows" run.data.rows, field(Field::Rows, "Rows").bulky();
        /// The left, right, bottom and top of the area that your own examples are drawn on.
        Frame "frame" run.data.frame, field(Field::Frame, "Frame").within(-limits::MAGNITUDE, limits::MAGNITUDE).bulky();
        /// The function to learn, as a formula in x, or in x1 and x2.
        Function "function" run.data.function, field(Field::Function, "Target");
        /// Its inputs lie between minus and plus this.
        Span "span" run.data.span, field(Field::Span, "Inputs ±").within(0.001, 1000.0).log_slider(0.5, 10.0);
        /// An error surface to descend, as a formula in w1 and w2.
        Surface "surface" run.data.surface, field(Field::Surface, "Error");
        /// Your own table, as `readTable` gives it.
        Table "table" run.data.table, field(Field::Table, "Table").bulky();
        /// The table's column that is the target, from 1. 0 leaves it to a guess.
        Predict "predict" run.data.predict, field(Field::Predict, "Target column").within(0.0, COLUMNS).unlisted();
        /// The table's columns that are inputs, from 1. `none` leaves them to a guess.
        Columns "columns" run.data.columns, field(Field::Columns, "Input columns").within(1.0, COLUMNS).unlisted();
        /// Whether the target is a class or a number. `auto` decides from its values.
        Task "task" run.data.task, field(Field::Task, "Predict").unlisted();
        /// Centre and scale the inputs and a numeric target by the training rows. Predictions and axes stay in the data's units.
        Standardise "standardise" run.standardise, field(Field::Standardise, "Standardise");
        /// How far the examples stray from the true pattern.
        Noise "noise" run.data.noise, field(Field::Noise, "Noise").within(0.0, 2.0).slider(0.0, 1.0);
        /// How many examples are drawn, training and test together.
        Points "points" run.data.points, field(Field::Points, "Points").within(4.0, ROWS).log_slider(10.0, 2000.0).folded();
        /// How many classes there are.
        Classes "classes" run.data.classes, field(Field::Classes, "Classes").within(3.0, 6.0);
        /// Train on bars in the left half, and test on bars in the right half.
        Shift "shift" run.data.shift, field(Field::Shift, "Test on new positions");
        /// The share of the examples that is kept back for testing.
        Test "test" run.data.test, field(Field::Test, "Test share").within(0.0, 0.9).folded();
        /// Give each class the same share of the test set as of the training set.
        Stratify "stratify" run.data.stratify, field(Field::Stratify, "Stratified split").folded();
        /// How many training examples have a label. Only pre-training sees the rest.
        Labels "labels" run.data.labels, field(Field::Labels, "Labels").within(1.0, ROWS).log_slider(10.0, 1000.0).folded();
        /// The share of training labels that is replaced by a wrong one.
        Wrong "wrong" run.data.wrong, field(Field::Wrong, "Wrong labels").within(0.0, 1.0).slider(0.0, 0.5).folded();
        /// The seed of the data and its split.
        Sample "sample" run.data.sample, field(Field::Sample, "Redraw").folded();
        /// TensorFlow Playground's seed, as text. With it, the six sets that that site has are drawn as it draws them.
        Playground "playground" run.data.playground, field(Field::Playground, "Playground seed").within(0.0, 256.0).folded();
    }
    Network {
        /// The number of units in each hidden layer.
        Hidden "hidden" run.hidden, field(Field::Hidden, "Hidden layers").within(1.0, limits::UNITS as f64);
        /// The activation of the hidden layers, or one for each. `name:value` sets a parameter.
        Activation "activation" run.activation, field(Field::Activation, "Activation");
        /// The activation called `custom`, as a formula in x.
        Formula "formula" run.formula, field(Field::Formula, "Formula").also_when(Document::shows_formula);
        /// The number of filters in a convolutional first layer, whose units share their weights. 0 for none.
        Filters "filters" run.filters, field(Field::Filters, "Convolution filters").within(0.0, 64.0).slider(0.0, 12.0);
        /// The side of a filter's kernel.
        Window "window" run.window, field(Field::Window, "Kernel size").within(1.0, 28.0).slider(2.0, 8.0);
        /// How neighbouring positions of a filter are merged.
        Pooling "pooling" run.pooling, field(Field::Pooling, "Pooling");
        /// The side of a pool. `all` pools over every position.
        Pool "pool" run.pool, field(Field::Pool, "Pool size").within(1.0, 2000.0).slider(2.0, 6.0);
        /// What the network is given of each point.
        Features "features" run.features, field(Field::Features, "Features").folded();
        /// The last layer's activation. `auto` is sigmoid for two classes, softmax for more, else linear.
        Output "output" run.output, field(Field::Output, "Output").folded();
        /// Two classes have the targets −1 and 1 instead of 0 and 1, and `output=auto` is tanh.
        Signed "signed" run.signed, field(Field::Signed, "Targets of ±1").folded();
        /// A threshold unit gives 1 where its net input is exactly 0, as well as above it.
        Fires "fires" run.fires, field(Field::Fires, "Fires at zero").folded();
        /// Whether biases are learned, stay at their starting values, or are left out.
        Bias "bias" run.bias, field(Field::Bias, "Biases").folded();
        /// How the starting weights are drawn. `uniform` draws biases too, `playground` starts them at 0.1, and the others at 0.
        Init "init" run.init, field(Field::Init, "Initialisation").folded();
        /// Starting weights lie between minus and plus this.
        Spread "spread" run.spread, field(Field::Spread, "Within ±").within(0.0, 1000.0).log_slider(0.01, 10.0).folded();
        /// Given starting weights: layer by layer, unit by unit, the bias and then the incoming weights.
        Weights "weights" run.weights, field(Field::Weights, "Given weights").within(-limits::MAGNITUDE, limits::MAGNITUDE).unlisted();
        /// The seed of the starting weights and of every random choice in training.
        Seed "seed" run.seed, field(Field::Seed, "New weights").unlisted();
        /// The precision of the arithmetic.
        Precision "precision" run.precision, field(Field::Precision, "Precision").folded();
    }
    Learning {
        /// The rule that changes the weights.
        Learner "learner" run.learner, field(Field::Learner, "Learner");
        /// The learning rate η.
        Rate "rate" run.rate, field(Field::Rate, "Learning rate").within(0.0, 1e6).log_slider(0.001, 10.0).unlisted();
        /// The standard deviation σ of a random nudge.
        Nudge "nudge" run.nudge, field(Field::Nudge, "Nudge size").within(0.0, 1e6).log_slider(0.001, 10.0).unlisted();
        /// The distance ε that a weight is moved each way to measure its derivative.
        Epsilon "epsilon" run.epsilon, field(Field::Epsilon, "Step for differences").within(1e-12, 10.0).log_slider(1e-7, 1.0).also_when(|doc| doc.view.panels.contains(&Panel::GradientCheck));
        /// How many examples make one update. 1 is online learning. A short last batch is used.
        Batch "batch" run.batch, field(Field::Batch, "Batch size").within(1.0, ROWS).log_slider(1.0, 200.0);
        /// How a gradient becomes a step.
        Optimizer "optimizer" run.optimizer, field(Field::Optimizer, "Optimizer");
        /// The share of the last step that carries over into the next.
        Momentum "momentum" run.momentum, field(Field::Momentum, "Momentum").within(0.0, 0.999).slider(0.0, 0.99);
        /// How the learning rate changes from epoch to epoch.
        Schedule "schedule" run.schedule, field(Field::Schedule, "Rate schedule");
        /// The number of epochs after which the rate has halved.
        Halving "halving" run.halving, field(Field::Halving, "Halves after").within(1.0, EPOCHS).log_slider(1.0, 1000.0);
        /// The standard deviation of the Gaussian prior on each weight.
        Prior "prior" run.prior, field(Field::Prior, "Prior width").within(0.001, 1000.0).log_slider(0.1, 10.0);
        /// The standard deviation of the noise that the model expects on targets.
        Scatter "scatter" run.scatter, field(Field::Scatter, "Expected noise").within(0.001, 1000.0).log_slider(0.02, 2.0);
        /// Leapfrog steps in each proposal.
        Leaps "leaps" run.leaps, field(Field::Leaps, "Leapfrog steps").within(1.0, 1000.0).log_slider(1.0, 200.0).folded();
        /// Epochs that tune the leapfrog step and whose samples are discarded.
        Warmup "warmup" run.warmup, field(Field::Warmup, "Warm-up").within(0.0, EPOCHS).log_slider(10.0, 1000.0).folded();
        /// What is minimised. `auto` is cross-entropy where it applies, else ½ Σ (t − o)².
        Loss "loss" run.loss, field(Field::Loss, "Loss").folded();
        /// Whether a batch's examples are averaged or summed, in the gradient and in the reported loss.
        Reduce "reduce" run.reduce, field(Field::Reduce, "Over examples").folded();
        /// Reorder the examples each epoch.
        Shuffle "shuffle" run.shuffle, field(Field::Shuffle, "Shuffle each epoch").folded();
        /// When training ends by itself.
        Stop "stop" run.stop, field(Field::Stop, "Stop").folded();
        /// The training loss at which to stop.
        Goal "goal" run.goal, field(Field::Goal, "At loss").within(0.0, 1e12).log_slider(1e-5, 10.0).folded();
    }
    Regularisation {
        /// Adds l2·w to each weight's gradient, but not to a bias's.
        L2 "l2" run.l2, field(Field::L2, "L2 weight decay").within(0.0, 1000.0).log_slider(1e-5, 1.0);
        /// Adds l1·sign(w) to each weight's gradient, but not to a bias's.
        L1 "l1" run.l1, field(Field::L1, "L1 penalty").within(0.0, 1000.0).log_slider(1e-5, 1.0);
        /// The probability that a hidden unit is dropped while training.
        Dropout "dropout" run.dropout, field(Field::Dropout, "Dropout").within(0.0, 0.95).slider(0.0, 0.9);
        /// Stop when the validation loss no longer improves, and go back to the best weights.
        Early "early" run.early, field(Field::Early, "Early stopping");
        /// The share of the training examples that early stopping watches, and does not train on.
        Validation "validation" run.validation, field(Field::Validation, "Validation share").within(0.05, 0.9).slider(0.05, 0.5);
        /// How many epochs without improvement count as none.
        Patience "patience" run.patience, field(Field::Patience, "Patience").within(1.0, EPOCHS).log_slider(1.0, 1000.0);
        /// How many networks are trained from different starts, their outputs averaged.
        Members "members" run.members, field(Field::Members, "Ensemble size").within(1.0, 50.0).slider(1.0, 12.0);
        /// Train each averaged network on its own resample of the training set.
        Resample "resample" run.resample, field(Field::Resample, "Bagging");
        /// Epochs of contrastive divergence for each hidden layer, before training. 0 for none.
        Pretrain "pretrain" run.pretrain, field(Field::Pretrain, "Pre-training").within(0.0, limits::PRETRAINING_EPOCHS as f64).slider(0.0, 60.0);
        /// The learning rate of pre-training.
        Prerate "prerate" run.prerate, field(Field::Prerate, "Pre-training rate").within(0.0, 100.0).log_slider(0.01, 1.0);
    }
    Timeline {
        /// Changes made on the way, as `rate:0.01@200` or, for weight 12, `w12:0.5@200`, with `;` between them.
        Changes "changes" run.changes, label("Changes");
        /// The length of the timeline. Playing goes on past it unless `stop=epochs`.
        Epochs "epochs" run.epochs, label("Epochs").within(1.0, EPOCHS).log_slider(1.0, 10_000.0);
        /// The phase reached.
        Phase "phase" at.position.phase, label("Phase");
        /// The number of whole epochs done. The page opens there, paused.
        Epoch "epoch" at.position.epoch, label("Epoch").within(0.0, EPOCHS);
        /// The number of updates done since that epoch.
        Update "update" at.position.update, label("Update").within(0.0, ROWS);
        /// The example reached in the next update's batch. Finite differences count weights instead.
        Example "example" at.example, label("Example").within(1.0, limits::WEIGHTS as f64);
        /// The line of the algorithm reached with that example. 0 for the example as a whole.
        Line "line" at.line, label("Line").within(0.0, 99.0);
    }
    Display {
        /// The built-in lesson that is open. Its step's settings take the place of the defaults.
        Lesson "lesson" lesson.built_in, label("Lesson");
        /// A lesson of your own, in Markdown. It is opened in the same way.
        Notes "notes" lesson.notes, label("Notes").within(0.0, 200_000.0);
        /// The tables that its steps learn from. A step names one with `table`.
        Tables "tables" lesson.tables, label("Tables");
        /// The images that its steps show, as `data:` addresses with a space between them.
        Images "images" lesson.images, label("Images");
        /// A lecture that is [published beside the site](hosting.md#a-departments-lectures), by its file's name without `.md`.
        Lecture "lecture" lesson.published, label("Lecture").within(0.0, 200.0);
        /// The open step, from 1.
        Step "step" lesson.step, label("Step").within(1.0, 1000.0);
        /// Fit a frame in slides or a course page, without the top bar.
        Embed "embed" screen.embed, label("Embedded");
        /// The page that is open.
        Page "page" screen.page, label("Page");
        /// The kind of problem on the Practice page.
        Practice "practice" screen.exercise, label("Problem").only_when("", |doc| doc.screen.page == Page::Practice);
        /// The number that its inputs and weights are drawn from.
        Problem "problem" screen.problem, label("Problem number").only_when("", |doc| doc.screen.page == Page::Practice);
        /// The activation that the Activations page studies.
        Study "study" study.study, label("Studied").only_when("", Document::shows_study);
        /// Up to two more that it is compared with.
        Versus "versus" study.versus, label("Compared with").only_when("", Document::shows_study);
        /// The x at which compared activations are read.
        Probe "probe" view.options.curves.probe, label("Probe at x").within(-100.0, 100.0).slider(-4.0, 4.0);
        /// Compared activations are plotted from minus to plus this, or as far as the probe.
        Reach "reach" view.options.curves.reach, label("Plot to ±").within(0.1, 100.0).log_slider(1.0, 20.0);
        /// What a press on the result does to the examples.
        Tool "tool" screen.tool, label("Drawing tool");
        /// The class of the points that are drawn.
        Ink "ink" screen.ink, label("Class to draw").within(0.0, 5.0);
        /// An empty drawing that covers the result, until its first point replaces the data.
        Blank "blank" screen.blank, label("Blank drawing").only_when("", |doc| doc.screen.tool != Tool::None);
        /// The symbols in panels, working and built-in lessons. It stays from step to step.
        Notation "notation" view.notation, label("Notation");
        /// The glossary's entry that is open, by its term, or `all`.
        Term "term" screen.term, label("Term").within(0.0, 100.0);
        /// The panels on the stage. In a lesson, `none` makes the step a slide.
        Views "views" view.panels, label("Views");
        /// Controls to hide: keys of settings, `play`, `step`, `rewind`, `timeline`, `from-here`, `layers` for their number alone, and `sweep` for the rate's curve of final losses.
        Hide "hide" screen.hide, label("Hidden controls");
        /// What one step along the timeline is.
        Stride "stride" view.stride, label("Step by");
        /// Variants to run side by side, as `batch:1;batch:all`. `~` joins several settings in one variant.
        Race "race" compared.race, label("Race");
        /// A run kept as a ghost, as its differences from the defaults: `data:spiral~rate:0.03`.
        Pin "pin" compared.pin, label("Pinned run");
        /// Which loss the curves of a race show.
        Judge "judge" view.options.loss.judge, label("Race on");
        /// What the loss is plotted against.
        Axis "axis" view.options.loss.axis, label("Loss by");
        /// The selected unit, counting from the first input. 0 for none.
        Unit "unit" view.selected.unit, label("Unit").within(0.0, 20_000.0);
        /// The selected weight into that unit, from 1. 0 is its bias.
        Input "input" view.selected.input, label("Weight").within(0.0, limits::WEIGHTS as f64);
        /// The drawing on the sketchpad: x,y pairs from 0 to 100, with `;` between strokes.
        Sketch "sketch" view.options.sketchpad.sketch, label("Sketch");
        /// The error surface's first weight, by its place in the list of weights, from 0.
        Across "across" view.options.surface.across, label("First weight").within(0.0, limits::WEIGHTS as f64).slider(0.0, 20.0);
        /// The error surface's second weight.
        Along "along" view.options.surface.along, label("Second weight").within(0.0, limits::WEIGHTS as f64).slider(0.0, 20.0);
        /// How far the error surface is turned, in degrees.
        Turn "turn" camera.turn, label("Turn").within(-180.0, 180.0);
        /// From how high the error surface is seen, in degrees.
        Tilt "tilt" camera.tilt, label("Tilt").within(0.0, 90.0);
        /// How much the middle of the error surface is enlarged.
        Zoom "zoom" view.options.surface.zoom, label("Zoom").within(0.015625, 64.0).log_slider(0.25, 4.0);
        /// Two units of the layer, from 1, as the axes of the hidden representation. `none` for principal components.
        Pair "pair" view.options.remap.pair, label("Units as axes").within(1.0, limits::UNITS as f64);
        /// The two columns of a table that the result is drawn over, from 1. `none` picks two that tell much.
        Slice "slice" view.options.result.slice, label("Slice").within(1.0, COLUMNS).only_when("data from a table", |doc| doc.run.data.set.is_table() || doc.is_comparing());
        /// Colour the decision boundary's plot by the class that is decided, and not by the output.
        Hard "hard" view.options.result.hard, label("Hard decisions");
        /// Draw the test and validation examples on it.
        Heldout "heldout" view.options.result.heldout, label("Test points");
        /// The training example that the convolution view shows, from 1.
        Image "image" view.options.kernel.image, label("Example").within(1.0, ROWS).slider(1.0, 20.0);
        /// The kernel's position on it, row by row from 1.
        Position "position" view.options.kernel.position, label("Kernel position").within(1.0, COLUMNS).slider(1.0, 36.0);
        /// The output above which the threshold view calls an example positive.
        Threshold "threshold" view.options.threshold.threshold, label("Threshold").within(0.0, 1.0).slider(0.0, 1.0);
        /// A new case to predict, and to send through the network: for each input column its number, or the place of its category from 0.
        Case "case" view.options.case.values, label("New case").within(-limits::MAGNITUDE, limits::MAGNITUDE).only_when("", Document::shows_case);
        /// Whether a failing run is diagnosed. `auto` is off in a lesson, in a race and where controls are hidden.
        Diagnosis "diagnosis" screen.diagnosis, label("Diagnosis");
        /// The scale of the loss axis.
        Scale "scale" view.options.loss.scale, label("Loss scale");
        /// The layer that the activation panel shows, from 1.
        Layer "layer" view.selected.layer, label("Layer").within(1.0, limits::HIDDEN_LAYERS as f64 + 2.0);
    }
}
