// The classifiers that are timed. Unless they say otherwise, they train with plain SGD in f32, without shuffling.
import init, { Run } from "../../pkg/downhill.js";

const tanh = { activation: "tanh", rate: 0.03 };
const relu = { activation: "relu", rate: 0.01 };

/** A size that nothing was tuned to, on data that even linear units can learn. */
const middling = { ...tanh, hidden: [24, 24], batch: 16, data: () => blobs(256), target: 2 };

// Step is left out because it has no gradient, and softmax because the 784 workloads have it.
const ACTIVATIONS =
  `linear sigmoid tanh relu leaky-relu prelu rrelu hard-tanh elu selu gelu gelu-tanh mish softsign
  swish softplus hard-sigmoid hard-swish tanh-shrink soft-shrink hard-shrink`.split(/\s+/);
const OPTIMIZERS = ["momentum", "nesterov", "adagrad", "rmsprop", "adam", "rprop"];

/** `target` is the multiple of the fastest peer's speed that Downhill aims at. */
export const workloads = [
  { name: "2-4-2-1 online", ...tanh, hidden: [4, 2], batch: 1, data: () => ring(250), target: 6 },
  { name: "2-4-2-1 batch 10", ...tanh, hidden: [4, 2], batch: 10, data: () => ring(250), target: 10 },
  { name: "2-8-8-1 spiral", ...tanh, hidden: [8, 8], batch: 10, data: () => spiral(250), target: 15 },
  { name: "2-64-64-1 batch 32", ...relu, hidden: [64, 64], batch: 32, data: () => ring(1024), target: 20 },
  { name: "784-128-10 dense", ...relu, hidden: [128], batch: 64, data: () => images(512), target: 2 },
  { name: "784-128-10 MNIST", ...relu, hidden: [128], batch: 64, data: () => mnist(512), target: 4 },
  ...[3, 7, 13, 100].flatMap((width) =>
    [1, 7, 250].map((batch) => ({
      name: `odd: 2-${width}-${width}-1 batch ${batch}`,
      ...tanh,
      hidden: [width, width],
      batch,
      data: () => blobs(250),
      target: 2,
    })),
  ),
  ...ACTIVATIONS.map((activation) => ({ name: `activation: ${activation}`, ...middling, activation })),
  ...OPTIMIZERS.map((optimizer) => ({
    name: `optimizer: ${optimizer}`,
    ...middling,
    optimizer,
    rate: 0.003,
  })),
  { name: "other: dropout", ...middling, dropout: 0.5 },
  { name: "other: f64", ...middling, precision: "f64" },
  { name: "other: convolution", ...middling, ...relu, hidden: [], filters: 8, data: digits },
];

/** Park and Miller's generator, in (0, 1). */
export function seeded(seed) {
  return () => (seed = (seed * 48271) % 2147483647) / 2147483647;
}

const list = (length, item) => Array.from({ length }, (_, i) => item(i));

/** Two classes in turn, where `place(label, fraction)` gives a point's radius and angle. */
function polar(rows, place) {
  const random = seeded(12345);
  const inputs = list(rows, (i) => {
    const [radius, angle] = place(i % 2, random());
    return [radius * Math.cos(angle), radius * Math.sin(angle)];
  });
  return { inputs, targets: list(rows, (i) => [i % 2]) };
}

const ring = (rows) => polar(rows, (label, f) => [label ? 2 * f : 3.5 + f, 200 * f]);
const blobs = (rows) => polar(rows, (label, f) => [1 + 3 * f, Math.PI * label + 1.7 * Math.sin(200 * f)]);
const spiral = (rows) => polar(rows, (label, f) => [0.5 + 4.5 * f, Math.PI * (2.5 * f + label)]);

/** Noisy copies of ten patterns, with no zeros to skip. */
function images(rows) {
  const random = seeded(12345);
  const patterns = list(10, () => list(784, random));
  return {
    inputs: list(rows, (i) => patterns[i % 10].map((pixel) => (pixel + 3 * random()) / 4 - 0.5)),
    targets: list(rows, (i) => list(10, (label) => Number(label === i % 10))),
  };
}

/** The first digits of MNIST, which are mostly zeros. */
async function mnist(rows) {
  const file = await fetch(new URL("../../www/data/mnist.bin", import.meta.url));
  const inflated = new Response(file.body.pipeThrough(new DecompressionStream("deflate")));
  const records = new Uint8Array(await inflated.arrayBuffer());
  return {
    inputs: list(rows, (i) => list(784, (pixel) => records[785 * i + pixel] / 255)),
    targets: list(rows, (i) => list(10, (label) => Number(label === records[785 * i + 784]))),
  };
}

/** The 8×8 digits. Downhill convolves only data that it knows to be images, so it uses its own copy of them. */
async function digits() {
  await init();
  const builtIn = { data: "digits", test: 0 };
  const [, ...rows] = new Run(builtIn).dataCsv().trim().split("\n");
  const numbers = rows.map((row) => row.split(",").map(Number));
  return {
    builtIn,
    inputs: numbers.map((row) => row.slice(0, 64)),
    targets: numbers.map((row) => list(10, (label) => Number(label === row[64]))),
  };
}

/** For libraries that work on whole matrices: each batch's inputs and targets, made by `matrix(rows)`. */
export function batches({ inputs, targets, batch }, matrix) {
  return list(Math.ceil(inputs.length / batch), (i) =>
    [inputs, targets].map((rows) => matrix(rows.slice(i * batch, (i + 1) * batch))),
  );
}

/** Xavier weights, a row to an input, and zero biases. */
export function startingLayer(inputs, units, random = seeded(13579)) {
  const limit = Math.sqrt(6 / (inputs + units));
  const weights = list(inputs, () => list(units, () => limit * (2 * random() - 1)));
  return { weights, biases: list(units, () => 0) };
}

/** The dense layers. Any filters are 3×3 and pooled 2×2, which leaves nine values of each from an 8×8 image. */
export function startingLayers({ inputs, targets, hidden, filters }) {
  const random = seeded(67890);
  const sizes = [filters ? 9 * filters : inputs[0].length, ...hidden, targets[0].length];
  return sizes.slice(1).map((units, layer) => startingLayer(sizes[layer], units, random));
}
