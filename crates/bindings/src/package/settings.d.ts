// Generated from the settings' declarations.
export interface Settings {
  /** The examples to learn from. */
  data: "blobs" | "ring" | "xor" | "spiral" | "moons" | "pinwheel" | "and-table" | "or-table" | "xor-table" | "line" | "valley" | "wave" | "plane" | "hills" | "encoder" | "bars" | "digits" | "mnist" | "formula" | "surface" | "iris" | "penguins" | "table" | "own";
  /** Your own examples: the inputs, a colon and the targets, with `;` between examples. */
  rows: string;
  /** The left, right, bottom and top of the area that your own examples are drawn on. */
  frame: number[];
  /** The function to learn, as a formula in x, or in x1 and x2. */
  function: string;
  /** Its inputs lie between minus and plus this. */
  span: number;
  /** An error surface to descend, as a formula in w1 and w2. */
  surface: string;
  /** Your own table, as `readTable` gives it. */
  table: string;
  /** The table's column that is the target, from 1. 0 leaves it to a guess. */
  predict: number;
  /** The table's columns that are inputs, from 1. `none` leaves them to a guess. */
  columns: number[];
  /** Whether the target is a class or a number. `auto` decides from its values. */
  task: "auto" | "classes" | "number";
  /** Centre and scale the inputs and a numeric target by the training rows. Predictions and axes stay in the data's units. */
  standardise: boolean;
  /** How far the examples stray from the true pattern. */
  noise: number;
  /** How many examples are drawn, training and test together. */
  points: number;
  /** How many classes there are. */
  classes: number;
  /** Train on bars in the left half, and test on bars in the right half. */
  shift: boolean;
  /** The share of the examples that is kept back for testing. */
  test: number;
  /** Give each class the same share of the test set as of the training set. */
  stratify: boolean;
  /** How many training examples have a label. Only pre-training sees the rest. */
  labels: number | "all";
  /** The share of training labels that is replaced by a wrong one. */
  wrong: number;
  /** The seed of the data and its split. */
  sample: number;
  /** TensorFlow Playground's seed, as text. With it, the six sets that that site has are drawn as it draws them. */
  playground: string;
  /** The number of units in each hidden layer. */
  hidden: number[];
  /** The activation of the hidden layers, or one for each. `name:value` sets a parameter. */
  activation: string | string[];
  /** The activation called `custom`, as a formula in x. */
  formula: string;
  /** The number of filters in a convolutional first layer, whose units share their weights. 0 for none. */
  filters: number;
  /** The side of a filter's kernel. */
  window: number;
  /** How neighbouring positions of a filter are merged. */
  pooling: "max" | "mean" | "none";
  /** The side of a pool. `all` pools over every position. */
  pool: number | "all";
  /** What the network is given of each point. */
  features: Array<"x1" | "x2" | "x1x1" | "x2x2" | "x1x2" | "sin1" | "sin2">;
  /** The last layer's activation. `auto` is sigmoid for two classes, softmax for more, else linear. */
  output: string;
  /** Two classes have the targets −1 and 1 instead of 0 and 1, and `output=auto` is tanh. */
  signed: boolean;
  /** A threshold unit gives 1 where its net input is exactly 0, as well as above it. */
  fires: boolean;
  /** Whether biases are learned, stay at their starting values, or are left out. */
  bias: "learned" | "fixed" | "none";
  /** How the starting weights are drawn. `uniform` draws biases too, `playground` starts them at 0.1, and the others at 0. */
  init: "xavier" | "he" | "uniform" | "zero" | "playground";
  /** Starting weights lie between minus and plus this. */
  spread: number;
  /** Given starting weights: layer by layer, unit by unit, the bias and then the incoming weights. */
  weights: number[];
  /** The seed of the starting weights and of every random choice in training. */
  seed: number;
  /** The precision of the arithmetic. */
  precision: "f32" | "f64";
  /** The rule that changes the weights. */
  learner: "backpropagation" | "perceptron" | "delta-rule" | "linear-programming" | "perturbation" | "finite-differences" | "bayesian";
  /** The learning rate η. */
  rate: number;
  /** The standard deviation σ of a random nudge. */
  nudge: number;
  /** The distance ε that a weight is moved each way to measure its derivative. */
  epsilon: number;
  /** How many examples make one update. 1 is online learning. A short last batch is used. */
  batch: number | "all";
  /** How a gradient becomes a step. */
  optimizer: "sgd" | "momentum" | "nesterov" | "adagrad" | "rmsprop" | "adam" | "rprop" | "lbfgs";
  /** The share of the last step that carries over into the next. */
  momentum: number;
  /** How the learning rate changes from epoch to epoch. */
  schedule: "fixed" | "steps" | "exponential" | "inverse" | "adaptive" | "plateau";
  /** The number of epochs after which the rate has halved. */
  halving: number;
  /** The standard deviation of the Gaussian prior on each weight. */
  prior: number;
  /** The standard deviation of the noise that the model expects on targets. */
  scatter: number;
  /** Leapfrog steps in each proposal. */
  leaps: number;
  /** Epochs that tune the leapfrog step and whose samples are discarded. */
  warmup: number;
  /** What is minimised. `auto` is cross-entropy where it applies, else ½ Σ (t − o)². */
  loss: "auto" | "squared" | "cross-entropy";
  /** Whether a batch's examples are averaged or summed, in the gradient and in the reported loss. */
  reduce: "mean" | "sum";
  /** Reorder the examples each epoch. */
  shuffle: boolean;
  /** When training ends by itself. */
  stop: "never" | "epochs" | "loss" | "plateau";
  /** The training loss at which to stop. */
  goal: number;
  /** Adds l2·w to each weight's gradient, but not to a bias's. */
  l2: number;
  /** Adds l1·sign(w) to each weight's gradient, but not to a bias's. */
  l1: number;
  /** The probability that a hidden unit is dropped while training. */
  dropout: number;
  /** Stop when the validation loss no longer improves, and go back to the best weights. */
  early: boolean;
  /** The share of the training examples that early stopping watches, and does not train on. */
  validation: number;
  /** How many epochs without improvement count as none. */
  patience: number;
  /** How many networks are trained from different starts, their outputs averaged. */
  members: number;
  /** Train each averaged network on its own resample of the training set. */
  resample: boolean;
  /** Epochs of contrastive divergence for each hidden layer, before training. 0 for none. */
  pretrain: number;
  /** The learning rate of pre-training. */
  prerate: number;
  /** Changes made on the way, as `rate:0.01@200` or, for weight 12, `w12:0.5@200`, with `;` between them. */
  changes: string;
  /** The length of the timeline. Playing goes on past it unless `stop=epochs`. */
  epochs: number;
  /** The phase reached. */
  phase: "training" | "pretraining";
  /** The number of whole epochs done. The page opens there, paused. */
  epoch: number;
  /** The number of updates done since that epoch. */
  update: number;
  /** The example reached in the next update's batch. Finite differences count weights instead. */
  example: number;
  /** The line of the algorithm reached with that example. 0 for the example as a whole. */
  line: number;
  /** The built-in lesson that is open. Its step's settings take the place of the defaults. */
  lesson: string;
  /** A lesson of your own, in Markdown. It is opened in the same way. */
  notes: string;
  /** The tables that its steps learn from. A step names one with `table`. */
  tables: string;
  /** The images that its steps show, as `data:` addresses with a space between them. */
  images: string;
  /** A lecture that is [published beside the site](hosting.md#a-departments-lectures), by its file's name without `.md`. */
  lecture: string;
  /** The open step, from 1. */
  step: number;
  /** Fit a frame in slides or a course page, without the top bar. */
  embed: boolean;
  /** The page that is open. */
  page: "playground" | "activations" | "lessons" | "write" | "practice" | "mark";
  /** The kind of problem on the Practice page. */
  practice: "perceptron" | "delta-rule" | "logistic" | "forward" | "backpropagation";
  /** The number that its inputs and weights are drawn from. */
  problem: number;
  /** The activation that the Activations page studies. */
  study: string;
  /** Up to two more that it is compared with. */
  versus: string[];
  /** The x at which compared activations are read. */
  probe: number;
  /** Compared activations are plotted from minus to plus this, or as far as the probe. */
  reach: number;
  /** What a press on the result does to the examples. */
  tool: "none" | "draw" | "move" | "erase";
  /** The class of the points that are drawn. */
  ink: number;
  /** An empty drawing that covers the result, until its first point replaces the data. */
  blank: "none" | "classes" | "curve";
  /** The symbols in panels, working and built-in lessons. It stays from step to step. */
  notation: "mitchell" | "hinton" | "matrix";
  /** The glossary's entry that is open, by its term, or `all`. */
  term: string;
  /** The panels on the stage. In a lesson, `none` makes the step a slide. */
  views: Array<"network" | "result" | "loss" | "activation" | "accuracy" | "threshold" | "case" | "curves" | "formulas" | "study" | "table" | "features" | "kernel" | "sketchpad" | "race" | "surface" | "contours" | "gradient-check" | "gradients" | "weights" | "remap" | "collapse" | "neuron" | "signals" | "numbers" | "algorithm">;
  /** Controls to hide: keys of settings, `play`, `step`, `rewind`, `timeline`, `from-here`, `layers` for their number alone, and `sweep` for the rate's curve of final losses. */
  hide: string[];
  /** What one step along the timeline is. */
  stride: "epoch" | "update" | "example" | "line";
  /** Variants to run side by side, as `batch:1;batch:all`. `~` joins several settings in one variant. */
  race: string;
  /** A run kept as a ghost, as its differences from the defaults: `data:spiral~rate:0.03`. */
  pin: string;
  /** Which loss the curves of a race show. */
  judge: "train" | "test";
  /** What the loss is plotted against. */
  axis: "epochs" | "updates" | "passes";
  /** The selected unit, counting from the first input. 0 for none. */
  unit: number;
  /** The selected weight into that unit, from 1. 0 is its bias. */
  input: number;
  /** The drawing on the sketchpad: x,y pairs from 0 to 100, with `;` between strokes. */
  sketch: string;
  /** The error surface's first weight, by its place in the list of weights, from 0. */
  across: number;
  /** The error surface's second weight. */
  along: number;
  /** How far the error surface is turned, in degrees. */
  turn: number;
  /** From how high the error surface is seen, in degrees. */
  tilt: number;
  /** How much the middle of the error surface is enlarged. */
  zoom: number;
  /** Two units of the layer, from 1, as the axes of the hidden representation. `none` for principal components. */
  pair: number[];
  /** The two columns of a table that the result is drawn over, from 1. `none` picks two that tell much. */
  slice: number[];
  /** Colour the decision boundary's plot by the class that is decided, and not by the output. */
  hard: boolean;
  /** Draw the test and validation examples on it. */
  heldout: boolean;
  /** The training example that the convolution view shows, from 1. */
  image: number;
  /** The kernel's position on it, row by row from 1. */
  position: number;
  /** The output above which the threshold view calls an example positive. */
  threshold: number;
  /** A new case to predict, and to send through the network: for each input column its number, or the place of its category from 0. */
  case: number[];
  /** Whether a failing run is diagnosed. `auto` is off in a lesson, in a race and where controls are hidden. */
  diagnosis: "auto" | "on" | "off";
  /** The scale of the loss axis. */
  scale: "linear" | "log";
  /** The layer that the activation panel shows, from 1. */
  layer: number;
}
