// The classifiers that are timed. All train with plain SGD, in f32 where they can, without shuffling.

const tanh = { activation: "tanh", rate: 0.03 };
const relu = { activation: "relu", rate: 0.01 };

/** `target` is the multiple of the fastest peer's speed that Downhill aims at. */
export const workloads = [
  { name: "2-4-2-1 online", ...tanh, hidden: [4, 2], batch: 1, data: () => ring(250), target: 4 },
  { name: "2-4-2-1 batch 10", ...tanh, hidden: [4, 2], batch: 10, data: () => ring(250), target: 10 },
  { name: "2-8-8-1 spiral", ...tanh, hidden: [8, 8], batch: 10, data: () => spiral(250), target: 15 },
  { name: "2-64-64-1 batch 32", ...relu, hidden: [64, 64], batch: 32, data: () => ring(1024), target: 20 },
  { name: "784-128-10 dense", ...relu, hidden: [128], batch: 64, data: () => images(512), target: 2 },
  { name: "784-128-10 MNIST", ...relu, hidden: [128], batch: 64, data: () => mnist(512), target: 4 },
  ...[
    [3, 7],
    [7, 1],
    [13, 250],
    [100, 7],
  ].map(([width, batch]) => ({
    name: `odd: 2-${width}-${width}-1 batch ${batch}`,
    ...tanh,
    hidden: [width, width],
    batch,
    data: () => ring(250),
    target: 2,
  })),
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

/** For libraries that work on whole matrices: each batch's inputs and targets, made by `matrix(rows)`. */
export function batches({ inputs, targets, batch }, matrix) {
  return list(Math.ceil(inputs.length / batch), (i) =>
    [inputs, targets].map((rows) => matrix(rows.slice(i * batch, (i + 1) * batch))),
  );
}

/** Each layer's Xavier weights, a row to an input, and its zero biases. */
export function startingLayers({ inputs, targets, hidden }) {
  const random = seeded(67890);
  const sizes = [inputs[0].length, ...hidden, targets[0].length];
  return sizes.slice(1).map((units, layer) => {
    const limit = Math.sqrt(6 / (sizes[layer] + units));
    const weights = list(sizes[layer], () => list(units, () => limit * (2 * random() - 1)));
    return { weights, biases: list(units, () => 0) };
  });
}
