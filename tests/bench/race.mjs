// Runs in the browser. A contestant's `create(task)` gives an object with `train(epochs)` and `loss()`, or
// nothing if it cannot do that task.
import * as brain from "./contestants/brain.mjs";
import * as convnet from "./contestants/convnet.mjs";
import * as downhill from "./contestants/downhill.mjs";
import * as jax from "./contestants/jax.mjs";
import * as tfjs from "./contestants/tfjs.mjs";
import { seeded, workloads } from "./workloads.mjs";

const CONTESTANTS = {
  Downhill: downhill,
  "brain.js": brain,
  ConvNetJS: convnet,
  "TensorFlow.js": tfjs,
  "jax-js": jax,
};
const ROUNDS = 7;
const TURN_SECONDS = 0.2;

async function time(model, epochs) {
  const start = performance.now();
  await model.train(epochs);
  return (performance.now() - start) / 1000;
}

/** Warms a model up, and finds how many epochs fill a turn. */
async function epochsPerTurn(model) {
  await model.train(1);
  for (let epochs = 1; ; epochs *= 2) {
    const seconds = await time(model, epochs);
    if (seconds > TURN_SECONDS / 2) return Math.ceil((epochs * TURN_SECONDS) / seconds);
  }
}

/** Each contestant's median examples a second, and its own loss before and after. */
export async function race(workloadName) {
  const workload = workloads.find(({ name }) => name === workloadName);
  const task = { ...workload, ...(await workload.data()) };
  // brain.js and ConvNetJS take their starting weights from here.
  Math.random = seeded(24680);

  const runners = [];
  for (const [name, { create }] of Object.entries(CONTESTANTS)) {
    const model = create(task);
    if (!model) continue;
    runners.push({ name, model, before: model.loss(), epochs: await epochsPerTurn(model), speeds: [] });
  }
  // Taking turns spreads any change in the machine's load over everyone.
  for (let round = 0; round < ROUNDS; round++) {
    for (const { model, epochs, speeds } of runners) {
      speeds.push((epochs * task.inputs.length) / (await time(model, epochs)));
    }
  }
  return runners.map(({ name, model, before, speeds }) => {
    const speed = speeds.sort((a, b) => a - b)[Math.floor(ROUNDS / 2)];
    return { name, speed, before, after: model.loss() };
  });
}
