// jax-js on its wasm device, with the whole update under `jit`. A call consumes its arrays unless given `.ref`.
import * as jax from "../node_modules/@jax-js/jax/dist/index.js";
import { batches, startingLayer, startingLayers } from "../workloads.mjs";

const { grad, jit, lax, nn, numpy: np, random, tree } = jax;
await jax.init("wasm");
jax.defaultDevice("wasm");

const sigmoidEntropy = (z, t) => nn.softplus(z.ref).sub(z.mul(t));
const softmaxEntropy = (z, t) => nn.logSoftmax(z).mul(t).neg();

const leaky = (z) => nn.leakyRelu(z, 0.1);
const ACTIVATIONS = {
  linear: (z) => z,
  tanh: np.tanh,
  // It is let off learning or drawing the slope.
  prelu: leaky,
  rrelu: leaky,
  "leaky-relu": leaky,
  "hard-tanh": nn.hardTanh,
  "hard-sigmoid": nn.hardSigmoid,
  "hard-swish": nn.hardSwish,
  gelu: (z) => nn.gelu(z, { approximate: false }),
  "gelu-tanh": (z) => nn.gelu(z),
  softsign: nn.softSign,
  "tanh-shrink": (z) => z.ref.sub(np.tanh(z)),
  "soft-shrink": (z) => z.ref.sub(np.clip(z, -0.5, 0.5)),
  "hard-shrink": (z) => np.where(np.abs(z.ref).greater(0.5), z, 0),
};

/** From a gradient and what is remembered, to a direction and what to remember. Adam is let off its corrections. */
const OPTIMIZERS = {
  sgd: (g) => [g, []],
  momentum(g, [v]) {
    v = v.mul(0.9).add(g);
    return [v.ref, [v]];
  },
  nesterov(g, [v]) {
    v = v.mul(0.9).add(g.ref);
    return [v.ref.mul(0.9).add(g), [v]];
  },
  adagrad(g, [s]) {
    s = s.add(np.square(g.ref));
    return [scaled(g, s.ref), [s]];
  },
  rmsprop(g, [s]) {
    s = blend(s, np.square(g.ref), 0.01);
    return [scaled(g, s.ref), [s]];
  },
  adam(g, [v, s]) {
    [v, s] = [blend(v, g.ref, 0.1), blend(s, np.square(g), 0.001)];
    return [scaled(v.ref, s.ref), [v, s]];
  },
  rprop(g, [last, logSize]) {
    const agreement = np.sign(g.ref).mul(last);
    const change = np.where(agreement.ref.less(0), Math.log(0.5), agreement.ref.mul(Math.log(1.2)));
    [last, logSize] = [np.where(agreement.less(0), 0, np.sign(g)), np.clip(logSize.add(change), -8, 4)];
    return [last.ref.mul(np.exp(logSize.ref)), [last, logSize]];
  },
};
const MEMORIES = { sgd: 0, adam: 2, rprop: 2 };
const blend = (old, fresh, share) => old.mul(1 - share).add(fresh.mul(share));
const scaled = (g, squares) => g.div(np.sqrt(squares).add(1e-8));

export function create(task) {
  const { activation, optimizer = "sgd", dropout, filters } = task;
  const activate = ACTIVATIONS[activation] ?? nn[activation];
  const entropy = task.targets[0].length === 1 ? sigmoidEntropy : softmaxEntropy;
  const array = (values) => np.array(values, { dtype: task.precision ? np.float64 : np.float32 });

  function convolved(x, [w, b]) {
    const rows = x.shape[0];
    const maps = lax.conv(
      x.reshape([rows, 1, 8, 8]),
      w.transpose().reshape([filters, 1, 3, 3]),
      [1, 1],
      "VALID",
    );
    const pools = activate(maps.add(b.reshape([filters, 1, 1]))).reshape([rows, filters, 3, 2, 3, 2]);
    return pools.max([3, 5]).reshape([rows, 9 * filters]);
  }
  function hide(z, key) {
    return key
      ? np.where(random.bernoulli(key, dropout, z.shape), 0, activate(z).div(1 - dropout))
      : activate(z);
  }
  function loss(layers, x, t, keys = []) {
    const rows = x.shape[0];
    const [inputs, dense] = filters ? [convolved(x, layers[0]), layers.slice(1)] : [x, layers];
    const logits = dense.reduce((z, [w, b], i) => np.dot(i ? hide(z, keys[i - 1]) : z, w).add(b), inputs);
    return entropy(logits, t).sum().div(rows);
  }
  const step = jit(([layers, memories, seeds], x, t) => {
    const [next, ...keys] = dropout ? random.split(seeds[0], 1 + task.hidden.length) : [];
    const slopes = grad((layers) => loss(layers, x, t, keys))(tree.ref(layers));
    const moves = slopes.map((pair, i) => pair.map((g, j) => OPTIMIZERS[optimizer](g, memories[i][j])));
    return [
      layers.map((pair, i) => pair.map((w, j) => w.sub(moves[i][j][0].mul(task.rate)))),
      moves.map((pair) => pair.map(([, memory]) => memory)),
      dropout ? [next] : [],
    ];
  });

  const data = batches(task, array);
  const start = [...(filters ? [startingLayer(9, filters)] : []), ...startingLayers(task)];
  const layers = start.map(({ weights, biases }) => [array(weights), array(biases)]);
  const blank = (w) => Array.from({ length: MEMORIES[optimizer] ?? 1 }, () => np.zeros(w.shape));
  let state = [layers, layers.map((pair) => pair.map(blank)), dropout ? [random.key(1)] : []];
  return {
    async train(epochs) {
      for (let epoch = 0; epoch < epochs; epoch++) {
        for (const [x, t] of data) {
          state = step(state, x.ref, t.ref);
          // Work is lazy, and a queue of it grows slow.
          await jax.blockUntilReady(state);
        }
      }
    },
    loss: () => loss(tree.ref(state[0]), array(task.inputs), array(task.targets)).js(),
  };
}
