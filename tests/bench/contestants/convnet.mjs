// ConvNetJS classifies with a softmax, even between two classes.
const { Net, SGDTrainer, Vol } = globalThis.convnetjs;

export function create({ hidden, activation, batch, rate, inputs, targets }) {
  const net = new Net();
  net.makeLayers([
    { type: "input", out_sx: 1, out_sy: 1, out_depth: inputs[0].length },
    ...hidden.map((units) => ({ type: "fc", num_neurons: units, activation })),
    { type: "softmax", num_classes: Math.max(2, targets[0].length) },
  ]);
  const trainer = new SGDTrainer(net, { learning_rate: rate, momentum: 0, batch_size: batch });
  const volumes = inputs.map((row) => new Vol(row));
  const labels = targets.map((row) => (row.length === 1 ? row[0] : row.indexOf(1)));
  return {
    train(epochs) {
      for (let epoch = 0; epoch < epochs; epoch++) volumes.forEach((x, i) => trainer.train(x, labels[i]));
    },
    loss: () =>
      volumes.reduce((sum, x, i) => sum - Math.log(net.forward(x).w[labels[i]]), 0) / volumes.length,
  };
}
