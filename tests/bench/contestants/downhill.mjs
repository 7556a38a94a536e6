import init, { Run } from "../../../pkg/downhill.js";

await init();

export function create(task) {
  const { hidden, activation, batch, rate, inputs, targets, builtIn } = task;
  const { optimizer = "sgd", dropout = 0, precision = "f32", filters = 0 } = task;
  const output = targets[0].length === 1 ? "sigmoid" : "softmax";
  const settings = {
    output,
    loss: "cross-entropy",
    hidden,
    activation,
    batch,
    rate,
    optimizer,
    dropout,
    precision,
    filters,
    shuffle: false,
  };
  return builtIn ? new Run({ ...settings, ...builtIn }) : new Run(settings, { inputs, targets });
}
