// Times the package alone: sizes and methods that no benchmark was tuned to, to show any cliff between them.
import init, { Run } from "../../pkg/downhill.js";

await init();

/** The best of a few runs, in milliseconds. */
function time(settings, epochs) {
  const times = [0, 1, 2].map(() => {
    const [start, run] = [performance.now(), new Run(settings)];
    run.train(epochs);
    run.free();
    return performance.now() - start;
  });
  return Math.min(...times);
}

/** Nanoseconds for each of the spiral's 280 training examples. */
function perExample(settings) {
  const epochs = Math.ceil(300 / time(settings, 10));
  return ((1e6 * time(settings, epochs)) / (280 * epochs)).toFixed(0);
}

const line = (name, figures) => console.log(`  ${name.padEnd(14)}${figures.join("  ")}`);
const each = (key, values, rest = {}) =>
  values.map((value) => `${value} ${perExample({ rate: 0.01, ...rest, [key]: value })}`);

console.log("\nNanoseconds an example, two hidden layers on the spiral");
for (const width of [3, 4, 5, 7, 8, 9, 13, 16, 17, 32, 33, 100])
  line(`width ${width}`, each("batch", [1, 7, "all"], { hidden: [width, width] }));
line(
  "activation",
  each("activation", [
    "linear",
    "relu",
    "tanh",
    "sigmoid",
    "elu",
    "gelu",
    "mish",
    "softplus",
    "prelu",
    "rrelu",
  ]),
);
line("optimizer", each("optimizer", ["sgd", "momentum", "nesterov", "adagrad", "rmsprop", "adam", "rprop"]));
line("other", [
  ...each("precision", ["f64"]),
  ...each("dropout", [0.5]).map((figure) => `dropout ${figure}`),
]);

console.log("\nMilliseconds for a whole run");
for (const [name, settings, epochs] of [
  ["The spiral, 500 epochs", {}, 500],
  ["Ten times the epochs", {}, 5000],
  ["Ten times the rows", { points: 4000 }, 500],
  ["Linear programming, 280 examples", { learner: "linear-programming" }, 1],
  ["Linear programming, 3,500 examples", { learner: "linear-programming", points: 5000 }, 1],
  ["Bayesian fitting, 500 proposals", { learner: "bayesian" }, 500],
  ["Ten averaged networks, 500 epochs", { members: 10 }, 500],
  [
    "Pre-training 64-64-64-10, 30 epochs a layer",
    { data: "digits", hidden: [64, 64], activation: "sigmoid", pretrain: 30 },
    0,
  ],
  ["Eight filters on the digits, 20 epochs", { data: "digits", hidden: [], filters: 8 }, 20],
]) {
  console.log(`  ${name.padEnd(46)}${time(settings, epochs).toFixed(0).padStart(6)}`);
}
