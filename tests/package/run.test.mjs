import assert from "node:assert/strict";
import { test } from "node:test";
import init, { Run, activate, fromLink, toLink } from "../../pkg/downhill.js";

await init();

const xor = {
  inputs: [
    [0, 0],
    [0, 1],
    [1, 0],
    [1, 1],
  ],
  targets: [[0], [1], [1], [0]],
};

test("a run is untrained whatever its epoch, and training adds up", () => {
  const [once, twice] = [new Run({ epoch: 40 }), new Run()];
  assert.deepEqual(once.weights(), twice.weights());
  once.train(30);
  twice.train(10);
  twice.train(20);
  assert.deepEqual([once.weights(), once.epoch, once.passes], [twice.weights(), 30, 60]);
});

test("own rows and weights are used as they are", () => {
  const run = new Run(
    { hidden: [], bias: "none", rate: 1 / 35, precision: "f64" },
    { inputs: [[2, 5, 3]], targets: [[850]], weights: [50, 50, 50] },
  );
  assert.deepEqual(
    [run.loss(), [...run.gradient()], run.predict([[1, 1, 1]])],
    [61250, [-700, -1750, -1050], [[150]]],
  );
  run.train(1);
  assert.deepEqual([...run.weights()].map(Math.round), [70, 100, 80]);
});

test("activate gives values and slopes", () => {
  const { value, slope } = activate("elu:0.5", new Float64Array([-Math.LN2, 3]));
  assert.deepEqual(
    [...value, ...slope].map((x) => x.toFixed(12)),
    [-0.25, 3, 0.25, 1].map((x) => x.toFixed(12)),
  );
});

test("settings go to a link and back", () => {
  const chosen = {
    data: "ring",
    hidden: [3, 2],
    activation: ["relu", "elu:0.5"],
    batch: "all",
    shuffle: false,
    rate: 3e-7,
  };
  assert.equal(
    toLink(chosen),
    "#v=1&data=ring&hidden=3,2&activation=relu,elu:0.5&rate=3e-7&batch=all&shuffle=false",
  );
  const { settings, notices } = fromLink(toLink(chosen));
  assert.deepEqual([{ ...settings, ...chosen }, notices], [settings, []]);
  assert.deepEqual(fromLink(toLink(settings)).settings, settings);
  assert.deepEqual(fromLink("#hidden=none").settings.hidden, []);
});

test("every learner and regulariser can be called", () => {
  for (const settings of [
    { data: "blobs", learner: "perceptron", init: "zero" },
    { data: "plane", learner: "delta-rule", batch: "all", rate: 0.05 },
    { data: "blobs", learner: "linear-programming", init: "zero" },
    { data: "ring", hidden: [4], learner: "perturbation" },
    { data: "ring", hidden: [4], learner: "finite-differences", rate: 1 },
    { data: "wave", learner: "bayesian", warmup: 20 },
    { data: "ring", optimizer: "lbfgs" },
    { data: "ring", optimizer: "adam", rate: 0.01, dropout: 0.1, members: 3, early: true, l1: 1e-4 },
    { data: "bars", hidden: [], filters: 4, pool: "all" },
    { data: "digits", hidden: [16], activation: "sigmoid", pretrain: 2, labels: 100, rate: 0.5 },
  ]) {
    const run = new Run(settings);
    const before = run.loss();
    run.train(150);
    assert.ok(run.loss() < 0.8 * before, `${toLink(settings)}: ${before} to ${run.loss()}`);
    assert.deepEqual(run.notices, []);
  }
});

test("what a method finds can be read", () => {
  const solved = new Run({ learner: "linear-programming" }, xor);
  solved.train(1);
  assert.equal(solved.separable, false);
  assert.deepEqual(
    [...new Run({ learner: "delta-rule" }, xor).leastSquares()].map((w) => Math.round(w * 1e9) / 1e9 + 0),
    [0.5, 0, 0],
  );

  const averaged = new Run({ members: 2, precision: "f64" }, xor);
  const [first, second] = averaged.predictEach([[1, 2]]);
  assert.ok(Math.abs(averaged.predict([[1, 2]])[0][0] - (first[0] + second[0]) / 2) < 1e-12);
  assert.match(new Run({ learner: "perceptron", dropout: 0.5 }).notices[0], /^dropout was ignored/);
});

test("a run that diverges says so and stays finite", () => {
  const run = new Run({ data: "line", activation: "relu", rate: 50 });
  run.train(100);
  assert.match(run.ending, /diverged at epoch \d+.*learning rate/);
  assert.ok([run.loss(), ...run.weights()].every(Number.isFinite));
});

test("a bad argument throws an Error that names it, and the module stays usable", () => {
  const run = new Run({}, xor);
  const circular = [];
  circular.push(circular);
  for (const [call, cause] of [
    [() => new Run({ rate: "fast" }), /rate=fast/],
    [() => new Run({ rate: NaN }), /rate=NaN/],
    [() => new Run({ rate: -1 }), /rate=-1/],
    [() => new Run({ rat: 1 }), /no setting “rat”/],
    [() => new Run({ hidden: { units: 3 } }), /hidden/],
    [() => new Run({ hidden: circular }), /hidden/],
    [() => new Run({ hidden: [2000] }), /1024/],
    [() => new Run({ hidden: [1024, 1024, 1024] }), /2 million/],
    [() => new Run({ output: "linear", loss: "cross-entropy" }), /cross-entropy needs/],
    [() => new Run("spiral"), /settings must be an object/],
    [() => new Run({}, { inputs: xor.inputs }), /targets/],
    [() => new Run({}, { ...xor, targets: [[0]] }), /4 rows of inputs and 1 of targets/],
    [() => new Run({}, { inputs: [[1, 2], [3]], targets: [[0], [1]] }), /inputs\[1\]/],
    [() => new Run({}, { inputs: [[1, null]], targets: [[0]] }), /inputs\[0\].*finite numbers/],
    [() => new Run({}, { ...xor, weights: [1, 2] }), /needs 105/],
    [() => new Run({ hidden: [] }, { ...xor, weights: [0, 1, 1e300] }), /weights must lie within/],
    [() => new Run({}, { ...xor, weight: [1, 2] }), /not weight\./],
    [() => run.train(-1), /epochs/],
    [() => run.train(1e12), /10 million/],
    [() => run.predict([[1, 2, 3]]), /2 values/],
    [() => activate("banana", [0]), /banana/],
    [() => activate("relu", "0"), /xs/],
    [() => fromLink(undefined), /string/],
  ]) {
    assert.throws(call, (error) => error instanceof Error && cause.test(error.message), String(call));
  }
  run.train(1);
  assert.equal(run.epoch, 1);
});

test("a loss that overflows ends the run, whichever way it is asked about", () => {
  const hills = { data: "hills", activation: "elu", rate: 1, batch: "all" };
  const xor = { data: "xor", points: 13, hidden: [4, 2], activation: "rrelu", signed: true, l2: 1000 };
  for (const [settings, epochs] of [
    [hills, 6],
    [xor, 7],
  ]) {
    const runs = [0, 1, 2].map(() => new Run(settings));
    runs.forEach((run) => run.train(epochs));
    assert.ok(Number.isFinite(runs[0].loss()));
    assert.match(runs[1].ending, /diverged/);
    assert.deepEqual(runs[2].weights(), runs[0].weights());
  }
});
