// TensorFlow.js on its wasm backend, through the core API.
import { batches, startingLayers } from "../workloads.mjs";

const { tf } = globalThis;
tf.enableProdMode();
if (!(await tf.setBackend("wasm"))) throw new Error("TensorFlow.js could not start its wasm backend");

// This, and a separate `add`, train faster than `tf.losses.sigmoidCrossEntropy` and `tf.fused.matMul`.
const sigmoidEntropy = (t, z) => tf.mean(tf.sub(tf.softplus(z), tf.mul(z, t)));

const ACTIVATIONS = { linear: (z) => z, "leaky-relu": (z) => tf.leakyRelu(z, 0.1) };
for (const name of ["sigmoid", "tanh", "relu", "elu", "selu", "softplus"]) ACTIVATIONS[name] = tf[name];

const OPTIMIZERS = {
  sgd: (rate) => tf.train.sgd(rate),
  momentum: (rate) => tf.train.momentum(rate, 0.9),
  nesterov: (rate) => tf.train.momentum(rate, 0.9, true),
  adagrad: (rate) => tf.train.adagrad(rate),
  rmsprop: (rate) => tf.train.rmsprop(rate, 0.99),
  adam: (rate) => tf.train.adam(rate),
};

export function create(task) {
  const [activate, makeOptimizer] = [ACTIVATIONS[task.activation], OPTIMIZERS[task.optimizer ?? "sgd"]];
  // The wasm backend has neither f64 nor the gradient of a filter.
  if (!activate || !makeOptimizer || task.precision || task.filters) return;
  const variable = (values) => tf.variable(tf.tensor(values));
  const layers = startingLayers(task).map(({ weights, biases }) => [variable(weights), variable(biases)]);
  const entropy = task.targets[0].length === 1 ? sigmoidEntropy : tf.losses.softmaxCrossEntropy;
  const hide = (z, dropout) => (dropout ? tf.dropout(activate(z), dropout) : activate(z));
  const logits = (x, dropout) =>
    layers.reduce((z, [w, b], i) => tf.add(tf.matMul(i ? hide(z, dropout) : z, w), b), x);
  const optimizer = makeOptimizer(task.rate);
  const data = batches(task, (rows) => tf.tensor(rows));
  return {
    train(epochs) {
      for (let epoch = 0; epoch < epochs; epoch++) {
        for (const [x, t] of data) optimizer.minimize(() => entropy(t, logits(x, task.dropout)));
      }
    },
    loss: () => tf.tidy(() => entropy(tf.tensor(task.targets), logits(tf.tensor(task.inputs))).arraySync()),
  };
}
