// Runs exported scripts in PyTorch, and checks that each reaches Downhill's losses and loads its weights.
// Build the package first. Usage: node tests/reference/scripts.mjs [PYTHON]
import { spawnSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import init, { Run, fromLink, loadData } from "../../pkg/downhill.js";

const ACTIVATIONS =
  `linear sigmoid tanh relu step leaky-relu:0.2 prelu hard-tanh:-2:1 elu:0.5 selu gelu gelu-tanh mish
  softsign swish swish:2 softplus:3 hard-sigmoid hard-swish tanh-shrink soft-shrink:0.2 hard-shrink`.split(
    /\s+/,
  );
const FORMULAS =
  `max(0,x) min(x,0.1x) max(x,-x) max(min(x,1),0) sqrt(abs(x))*sign(x) x+sqrt(relu(x)) abs(x)^0.5 1 pi/2
  x*exp(-1/x^2) step(x)+floor(x) 2^x softplus(x)-ln(2) max(1,2)*erf(x)`.split(/\s+/);
const OPTIMIZERS = ["sgd", "momentum", "nesterov", "adagrad", "rmsprop", "adam", "rprop"];
const SCHEDULES = [
  "steps&halving=3",
  "exponential&halving=3",
  "inverse&halving=3",
  "adaptive",
  "plateau&patience=1",
];

const LINKS = [
  "epoch=0",
  "epoch=100",
  "epoch=500&precision=f64",
  ...ACTIVATIONS.map((name) => `data=ring&activation=${name}&rate=0.02&epoch=5`),
  ...OPTIMIZERS.map((name) => `data=moons&optimizer=${name}&rate=0.01&epoch=10`),
  ...SCHEDULES.map((name) => `data=wave&hidden=6&rate=0.2&schedule=${name}&precision=f64&epoch=30`),
  "activation=custom&formula=x/(1%2Babs(x))%2B0.1sin(2x)-max(x,1)^2/9&epoch=5",
  // At (0, 0), with biases of 0, every unit starts on its activation's corner.
  ...ACTIVATIONS.map((name) => `data=xor-table&hidden=4&activation=${name}&batch=all&epoch=5`),
  ...FORMULAS.map(
    (text) =>
      `data=xor-table&hidden=4&activation=custom&formula=${encodeURIComponent(text)}&batch=all&epoch=5`,
  ),
  "data=line&hidden=3&activation=custom&formula=ln(1%2Bexp(x))/(1%2Bexp(-x))&init=uniform&spread=90&rate=1e-7&precision=f64&epoch=1",
  "data=ring&activation=hard-tanh:1:1&epoch=3",
  ...["momentum", "nesterov"].flatMap((name) => [
    `optimizer=${name}&momentum=0&rate=0.03&changes=momentum:0.9@3&epoch=6`,
    `optimizer=${name}&rate=0.03&changes=momentum:0@2;momentum:0.9@3.5&epoch=6`,
  ]),
  "data=pinwheel&hidden=5,4,3&activation=prelu,relu,prelu&l2=0.01&l1=0.001&batch=33&seed=4000000000&epoch=10",
  "data=hills&features=x1,x2x2,sin1&bias=none&reduce=sum&rate=0.003&shuffle=false&epoch=10",
  "data=xor&output=softmax&loss=squared&bias=fixed&init=uniform&batch=all&epoch=30",
  "data=encoder&hidden=3&output=sigmoid&batch=1&epoch=30",
  "data=digits&filters=3&hidden=12&activation=relu&epoch=2",
  "data=digits&filters=2&window=4&pooling=mean&hidden=none&epoch=2",
  "data=digits&hidden=16&activation=sigmoid&pretrain=2&epoch=2",
  "data=bars&filters=2&window=5&pool=all&hidden=none&epoch=5",
  "data=mnist&hidden=16&batch=100&epoch=1",
  "data=iris&epoch=20",
  "data=penguins&epoch=10",
  "data=line&learner=delta-rule&batch=all&epoch=20",
  "data=blobs&noise=1&learner=perceptron&epoch=5",
  "data=ring&hidden=3&learner=finite-differences&precision=f64&epoch=5",
  "data=ring&points=40&noise=1&early=true&patience=5&epoch=300",
  "data=blobs&stop=loss&goal=0.01&epoch=300",
  "changes=rate:0.02@2;w3:0.5@2.7;optimizer:momentum@3;momentum:0.5@4.2;l2:0.01@5;batch:all@6;w0:1@8&epoch=8",
  "changes=w1:2@0;schedule:adaptive@2;rate:0.05@5.3;schedule:inverse@8;halving:2@9&epoch=11",
  "dataset=spiral&seed=0.31415&sinX=true",
];
/** These have no exact counterpart, so their scripts need only learn. */
const INEXACT = [
  "dropout=0.1",
  "activation=rrelu",
  "optimizer=lbfgs",
  "members=3",
  "learner=perturbation",
  "learner=bayesian&warmup=5",
  "learner=linear-programming",
].map((fields) => `data=blobs&${fields}&epoch=10`);

await init();
await loadData("mnist");
const folder = mkdtempSync(join(tmpdir(), "downhill-"));
const cases = [...LINKS, ...INEXACT].map((link, index) => {
  const { settings, notices } = fromLink(link);
  if (notices.length > 0) throw new Error(`${link}: ${notices}`);
  const run = new Run(settings);
  const start = run.loss();
  run.train(link.includes("epoch=") ? settings.epoch : 10);
  const { script, caveats } = run.pytorch();
  const [isExact, path] = [LINKS.includes(link), join(folder, `${index}`)];
  if (!isExact && caveats.length === 0) throw new Error(`${link} has no caveat.`);
  writeFileSync(`${path}.py`, script);
  writeFileSync(`${path}.safetensors`, run.safetensors());
  const found = { link, path, isExact, start, train: run.loss(), test: run.testLoss() };
  found.output = isExact ? undefined : run.predict([[0.5, -1]])[0][0];
  run.free();
  return found;
});
const checker = fileURLToPath(new URL("scripts.py", import.meta.url));
const { status, error } = spawnSync(process.argv[2] ?? "python3", [checker], {
  input: JSON.stringify(cases),
  stdio: ["pipe", "inherit", "inherit"],
});
rmSync(folder, { recursive: true });
if (error) throw error;
process.exitCode = status;
