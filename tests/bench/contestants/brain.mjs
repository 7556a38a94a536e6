// brain.js has only online updates and squared error, with one activation for every layer.
const { NeuralNetwork } = globalThis.brain;

export function create({ hidden, activation, rate, inputs, targets }) {
  const data = inputs.map((row, i) => ({ input: row, output: targets[i] }));
  const net = new NeuralNetwork({
    inputSize: inputs[0].length,
    hiddenLayers: hidden,
    outputSize: targets[0].length,
    // A lone ReLU output dies at once. The leaky one costs the same.
    activation: activation === "relu" ? "leaky-relu" : activation,
  });
  net.initialize();
  // It refuses zero for either of these.
  const options = { learningRate: rate, momentum: 1e-9, errorThresh: Number.MIN_VALUE };
  const squaredError = ({ input, output }) =>
    net.run(input).reduce((sum, o, k) => sum + (o - output[k]) ** 2, 0);
  return {
    train: (epochs) => net.train(data, { ...options, iterations: epochs }),
    loss: () => data.reduce((sum, example) => sum + squaredError(example), 0) / data.length,
  };
}
