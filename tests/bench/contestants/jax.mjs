// jax-js on its wasm device, with the whole update under `jit`. A call consumes its arrays unless given `.ref`.
import * as jax from "../node_modules/@jax-js/jax/dist/index.js";
import { batches, startingLayers } from "../workloads.mjs";

const { grad, jit, nn, numpy: np, tree } = jax;
await jax.init("wasm");
jax.defaultDevice("wasm");

const sigmoidEntropy = (z, t) => nn.softplus(z.ref).sub(z.mul(t));
const softmaxEntropy = (z, t) => nn.logSoftmax(z).mul(t).neg();

export function create(task) {
  const activate = { tanh: np.tanh, relu: nn.relu }[task.activation];
  const entropy = task.targets[0].length === 1 ? sigmoidEntropy : softmaxEntropy;
  function loss(layers, x, t) {
    const rows = x.shape[0];
    const logits = layers.reduce((z, [w, b], i) => np.dot(i ? activate(z) : z, w).add(b), x);
    return entropy(logits, t).sum().div(rows);
  }
  const step = jit((layers, x, t) => {
    const slopes = grad(loss)(tree.ref(layers), x, t);
    return tree.map((w, slope) => w.sub(slope.mul(task.rate)), layers, slopes);
  });
  const data = batches(task, (rows) => np.array(rows));
  let layers = startingLayers(task).map(({ weights, biases }) => [np.array(weights), np.array(biases)]);
  return {
    async train(epochs) {
      for (let epoch = 0; epoch < epochs; epoch++) {
        for (const [x, t] of data) {
          layers = step(layers, x.ref, t.ref);
          // Work is lazy, and a queue of it grows slow.
          await jax.blockUntilReady(layers);
        }
      }
    },
    loss: () => loss(tree.ref(layers), np.array(task.inputs), np.array(task.targets)).js(),
  };
}
