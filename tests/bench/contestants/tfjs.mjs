// TensorFlow.js on its wasm backend, through the core API.
import { batches, startingLayers } from "../workloads.mjs";

const { tf } = globalThis;
tf.enableProdMode();
if (!(await tf.setBackend("wasm"))) throw new Error("TensorFlow.js could not start its wasm backend");

// This, and a separate `add`, train faster than `tf.losses.sigmoidCrossEntropy` and `tf.fused.matMul`.
const sigmoidEntropy = (t, z) => tf.mean(tf.sub(tf.softplus(z), tf.mul(z, t)));

export function create(task) {
  const variable = (values) => tf.variable(tf.tensor(values));
  const layers = startingLayers(task).map(({ weights, biases }) => [variable(weights), variable(biases)]);
  const entropy = task.targets[0].length === 1 ? sigmoidEntropy : tf.losses.softmaxCrossEntropy;
  const activate = tf[task.activation];
  const logits = (x) => layers.reduce((z, [w, b], i) => tf.add(tf.matMul(i ? activate(z) : z, w), b), x);
  const optimizer = tf.train.sgd(task.rate);
  const data = batches(task, (rows) => tf.tensor(rows));
  return {
    train(epochs) {
      for (let epoch = 0; epoch < epochs; epoch++) {
        for (const [x, t] of data) optimizer.minimize(() => entropy(t, logits(x)));
      }
    },
    loss: () => tf.tidy(() => entropy(tf.tensor(task.targets), logits(tf.tensor(task.inputs))).arraySync()),
  };
}
