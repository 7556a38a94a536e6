import init, { Run } from "../../../pkg/downhill.js";

await init();

export function create({ hidden, activation, batch, rate, inputs, targets }) {
  const output = targets[0].length === 1 ? "sigmoid" : "softmax";
  const settings = { hidden, activation, output, loss: "cross-entropy", batch, rate, shuffle: false };
  return new Run(settings, { inputs, targets });
}
