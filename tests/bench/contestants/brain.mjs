// brain.js has only online updates and squared error, with one activation for every layer.
const { NeuralNetwork } = globalThis.brain;

// A lone ReLU output dies at once. The leaky one costs the same.
const ACTIVATIONS = { sigmoid: "sigmoid", tanh: "tanh", relu: "leaky-relu", "leaky-relu": "leaky-relu" };
// It refuses a momentum of zero.
const OPTIMIZERS = { sgd: { momentum: 1e-9 }, momentum: { momentum: 0.9 }, adam: { praxis: "adam" } };

export function create({ hidden, activation, optimizer = "sgd", rate, inputs, targets, ...task }) {
  if (!ACTIVATIONS[activation] || !OPTIMIZERS[optimizer] || task.dropout || task.filters || task.precision)
    return;
  const data = inputs.map((row, i) => ({ input: row, output: targets[i] }));
  const net = new NeuralNetwork({
    inputSize: inputs[0].length,
    hiddenLayers: hidden,
    outputSize: targets[0].length,
    activation: ACTIVATIONS[activation],
  });
  net.initialize();
  const options = { learningRate: rate, errorThresh: Number.MIN_VALUE, ...OPTIMIZERS[optimizer] };
  const squaredError = ({ input, output }) =>
    net.run(input).reduce((sum, o, k) => sum + (o - output[k]) ** 2, 0);
  return {
    train: (epochs) => net.train(data, { ...options, iterations: epochs }),
    loss: () => data.reduce((sum, example) => sum + squaredError(example), 0) / data.length,
  };
}
