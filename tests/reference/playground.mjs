// Writes playground.json: what TensorFlow Playground's rules make of some links, worked out with `seedrandom`
// and plain loops that share nothing with Downhill. Run it with `node tests/reference/playground.mjs`.
import { writeFileSync } from "node:fs";
import seedrandom from "seedrandom";

const { PI, sin, cos, hypot, sqrt, log, tanh, exp, floor, abs, max } = Math;
const EPOCHS = 5;
const LINKS = [
  "dataset=circle&seed=0.40213&noise=30",
  "dataset=xor&seed=0.5&noise=15&activation=relu&networkShape=5,3&percTrainData=70&batchSize=7",
  "dataset=xor&seed=0.50&networkShape=&y=false&xTimesY=true&sinY=true&xSquared=true",
  "dataset=gauss&seed=any-text&noise=50&activation=sigmoid&networkShape=2&learningRate=0.1",
  "dataset=spiral&seed=0.00071&noise=20&networkShape=8,8&ySquared=true&sinX=true&batchSize=1",
  "problem=regression&regDataset=reg-plane&seed=0.91&noise=10&activation=linear&percTrainData=10",
  "problem=regression&regDataset=reg-gauss&seed=0.33333&noise=5&batchSize=30",
];
const ACTIVATIONS = {
  tanh: [tanh, (o) => 1 - o * o],
  relu: [(x) => max(x, 0), (o) => Number(o > 0)],
  sigmoid: [(x) => 1 / (1 + exp(-x)), (o) => o * (1 - o)],
  linear: [(x) => x, () => 1],
};
const FEATURES = {
  x: (x) => x,
  y: (_, y) => y,
  xSquared: (x) => x * x,
  ySquared: (_, y) => y * y,
  xTimesY: (x, y) => x * y,
  sinX: (x) => sin(x),
  sinY: (_, y) => sin(y),
};
const list = (length, item) => Array.from({ length }, (_, i) => item(i));

function points(name, noise, random) {
  const u = (a, b) => a + (b - a) * random();
  const normal = () => {
    const [v, w] = [u(-1, 1), u(-1, 1)];
    const s = v * v + w * w;
    return s > 1 ? normal() : v * sqrt((-2 * log(s)) / s);
  };
  const labelled = (x, y, reach, label) => [
    x,
    y,
    label(x + noise * u(-reach, reach), y + noise * u(-reach, reach)),
  ];
  const cones = (x, y) =>
    list(6, (k) => (-1) ** k * max(0, 1 - hypot(x - (4 * (k % 3) - 4), y - (k < 3 ? 2.5 : -2.5)) / 2)).reduce(
      (a, b) => (abs(b) > abs(a) ? b : a),
    );
  const all = list(name.startsWith("reg") ? 1200 : 500, (i) => {
    const side = i < 250 ? 1 : -1;
    if (name === "gauss") return [...list(2, () => 2 * side + sqrt(0.5 + 7 * noise) * normal()), side];
    if (name === "xor") {
      const [x, y] = [u(-5, 5), u(-5, 5)].map((c) => c + 0.3 * Math.sign(c));
      return labelled(x, y, 5, (a, b) => (a * b >= 0 ? 1 : -1));
    }
    if (name === "circle") {
      const [r, angle] = [side > 0 ? u(0, 2.5) : u(3.5, 5), u(0, 2 * PI)];
      return labelled(r * sin(angle), r * cos(angle), 5, (a, b) => (hypot(a, b) < 2.5 ? 1 : -1));
    }
    if (name === "spiral") {
      const f = (i % 250) / 250;
      return [
        ...[sin, cos].map((wave) => 5 * f * wave(PI * (3.5 * f + Number(side < 0))) + noise * u(-1, 1)),
        side,
      ];
    }
    return labelled(u(-6, 6), u(-6, 6), 6, name === "reg-plane" ? (a, b) => (a + b) / 10 : cones);
  });
  for (let m = all.length; m > 0; m--) {
    const other = floor(m * random());
    [all[m - 1], all[other]] = [all[other], all[m - 1]];
  }
  return all;
}

function follow(link) {
  const defaults = "activation=tanh&batchSize=10&learningRate=0.03&noise=0&networkShape=4,2&percTrainData=50";
  const given = Object.fromEntries(new URLSearchParams(`${defaults}&x=true&y=true&${link}`));
  const random = seedrandom(given.seed);
  const features = Object.keys(FEATURES).filter((key) => given[key] === "true");
  const all = points(given.regDataset ?? given.dataset, given.noise / 100, random);
  const train = all.splice(0, floor((all.length * given.percTrainData) / 100));
  const sizes = [features.length, ...given.networkShape.split(",").filter(Boolean).map(Number), 1];
  // Each unit is its bias and then its weights.
  const layers = sizes
    .slice(1)
    .map((units, l) => list(units, () => [0.1, ...list(sizes[l], () => random() - 0.5)]));
  const curve = (l) =>
    ACTIVATIONS[l < layers.length - 1 ? given.activation : given.regDataset ? "linear" : "tanh"];

  function forward([x, y]) {
    const signals = [[1, ...features.map((key) => FEATURES[key](x, y))]];
    layers.forEach((units, l) => {
      signals.push([
        1,
        ...units.map((unit) => curve(l)[0](unit.reduce((net, w, i) => net + w * signals[l][i], 0))),
      ]);
    });
    return signals;
  }
  function update(batch) {
    const old = structuredClone(layers);
    for (const [signals, target] of batch.map((point) => [forward(point), point[2]])) {
      let errors = [signals.at(-1)[1] - target];
      for (let l = layers.length - 1; l >= 0; l--) {
        const deltas = errors.map((error, j) => error * curve(l)[1](signals[l + 1][j + 1]));
        const step = (j, i) => (given.learningRate * deltas[j] * signals[l][i]) / batch.length;
        layers[l] = layers[l].map((unit, j) => unit.map((w, i) => w - step(j, i)));
        errors = list(sizes[l], (i) => deltas.reduce((sum, delta, j) => sum + delta * old[l][j][i + 1], 0));
      }
    }
  }
  const mean = (rows, of) =>
    rows.reduce((sum, row) => sum + of(forward(row).at(-1)[1], row[2]), 0) / rows.length;
  const losses = () => [train, all].map((rows) => mean(rows, (o, t) => 0.5 * (o - t) ** 2));

  const start = losses();
  for (let epoch = 0, size = Number(given.batchSize); epoch < EPOCHS; epoch++) {
    for (let first = 0; first < train.length; first += size) update(train.slice(first, first + size));
  }
  const right = given.regDataset ? null : mean(all, (o, t) => Number(o * t > 0));
  return { link, epochs: EPOCHS, start, end: losses(), right };
}

const lines = LINKS.map((link) => JSON.stringify(follow(link)));
writeFileSync(new URL("playground.json", import.meta.url), `[\n${lines.join(",\n")}\n]\n`);
