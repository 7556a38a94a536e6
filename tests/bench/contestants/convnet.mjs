// ConvNetJS classifies with a softmax, even between two classes, and always computes in f64.
const { Net, SGDTrainer, Vol } = globalThis.convnetjs;

const OPTIMIZERS = {
  sgd: { momentum: 0 },
  momentum: { momentum: 0.9 },
  adagrad: { method: "adagrad" },
  rmsprop: { method: "windowgrad", ro: 0.99 },
};

export function create({
  hidden,
  activation,
  optimizer = "sgd",
  batch,
  rate,
  inputs,
  targets,
  dropout,
  filters,
}) {
  if (!["sigmoid", "tanh", "relu"].includes(activation) || !OPTIMIZERS[optimizer]) return;
  const [side, depth] = filters ? [8, 1] : [1, inputs[0].length];
  const convolution = [
    { type: "conv", sx: 3, filters, activation },
    { type: "pool", sx: 2, stride: 2 },
  ];
  const net = new Net();
  net.makeLayers([
    { type: "input", out_sx: side, out_sy: side, out_depth: depth },
    ...(filters ? convolution : []),
    ...hidden.map((units) => ({ type: "fc", num_neurons: units, activation, drop_prob: dropout })),
    { type: "softmax", num_classes: Math.max(2, targets[0].length) },
  ]);
  const trainer = new SGDTrainer(net, { learning_rate: rate, batch_size: batch, ...OPTIMIZERS[optimizer] });
  const volumes = inputs.map((row) =>
    Object.assign(new Vol(side, side, depth, 0), { w: Float64Array.from(row) }),
  );
  const labels = targets.map((row) => (row.length === 1 ? row[0] : row.indexOf(1)));
  return {
    train(epochs) {
      for (let epoch = 0; epoch < epochs; epoch++) volumes.forEach((x, i) => trainer.train(x, labels[i]));
    },
    loss: () =>
      volumes.reduce((sum, x, i) => sum - Math.log(net.forward(x).w[labels[i]]), 0) / volumes.length,
  };
}
