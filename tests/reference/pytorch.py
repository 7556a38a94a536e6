"""Writes pytorch.json: the values that the engine's tests expect, all computed by PyTorch in f64.

Run it with `python tests/reference/pytorch.py`. Settings have the names that they have in a link.
"""

import json
import random
from collections.abc import Callable, Iterable
from functools import partial
from pathlib import Path
from typing import Any

import torch
from torch import Tensor, nn, optim

Json = dict[str, Any]

ACTIVATIONS: dict[str, Callable[..., nn.Module]] = {
    "linear": nn.Identity,
    "sigmoid": nn.Sigmoid,
    "tanh": nn.Tanh,
    "relu": nn.ReLU,
    "leaky-relu": lambda slope=0.1: nn.LeakyReLU(slope),
    "prelu": lambda slope=0.25: nn.PReLU(init=slope),
    "rrelu": lambda *ends: nn.RReLU(*ends).eval(),
    "hard-tanh": nn.Hardtanh,
    "elu": nn.ELU,
    "selu": nn.SELU,
    "gelu": nn.GELU,
    "gelu-tanh": partial(nn.GELU, "tanh"),
    "mish": nn.Mish,
    "softsign": nn.Softsign,
    "swish": nn.SiLU,
    # By default PyTorch switches to a straight line early, which costs digits.
    "softplus": lambda beta=1.0: nn.Softplus(beta, threshold=500),
    "hard-sigmoid": nn.Hardsigmoid,
    "hard-swish": nn.Hardswish,
    "tanh-shrink": nn.Tanhshrink,
    "soft-shrink": nn.Softshrink,
    "hard-shrink": nn.Hardshrink,
    "softmax": partial(nn.Softmax, -1),
}
WITH_PARAMETERS = [
    "leaky-relu:0.3",
    "prelu:-0.2",
    "rrelu:0.1:0.6",
    "hard-tanh:-3:0.5",
    "elu:1.5",
    "softplus:0.2",
    "soft-shrink:3",
    "hard-shrink:3",
]
OPTIMIZERS: dict[str, Callable[..., optim.Optimizer]] = {
    "sgd": optim.SGD,
    "momentum": partial(optim.SGD, momentum=0.9),
    "nesterov": partial(optim.SGD, momentum=0.9, nesterov=True),
    "adagrad": optim.Adagrad,
    "rmsprop": optim.RMSprop,
    "adam": optim.Adam,
    "rprop": optim.Rprop,
}
DEFAULTS: Json = {
    "hidden": [5],
    "activation": ["tanh"],
    "output": "linear",
    "loss": "squared",
    "reduce": "mean",
    "optimizer": "sgd",
    "rate": 0.05,
    "batch": 3,
    "l2": 0,
    "l1": 0,
    "bias": "learned",
}
EPOCHS = 3


def activation(text: str) -> nn.Module:
    name, *parameters = text.split(":")
    return ACTIVATIONS[name](*map(float, parameters))


def curve(name: str) -> Json:
    """Values and slopes far from zero, near it, and at every corner."""
    sizes = [1e4, 100, 30, 7.3, 3, 2.2, 1, 0.7, 0.5, 0.13, 1e-4]
    x = torch.tensor([-size for size in sizes] + [0] + sizes[::-1], requires_grad=True)
    value = activation(name)(x)
    (slope,) = torch.autograd.grad(value.sum(), x)
    return {"name": name, "x": x.tolist(), "value": value.tolist(), "slope": slope.tolist()}


def network(settings: Json, height: int, width: int, outputs: int) -> nn.Sequential:
    bias = settings["bias"] != "none"
    layers = nn.Sequential()
    if convolution := settings.get("convolution"):

        def square(side: int) -> tuple[int, int]:
            return (1 if height == 1 else side, side)

        layers.append(nn.Unflatten(1, (1, height, width)))
        layers.append(nn.Conv2d(1, convolution["filters"], square(convolution["window"]), bias=bias))
        layers.append(activation(convolution["activation"]))
        if pooling := {"max": nn.MaxPool2d, "mean": nn.AvgPool2d}.get(convolution["pooling"]):
            layers.append(pooling(square(convolution["pool"])))
        layers.append(nn.Flatten())
    names = [*settings["activation"], settings["output"]]
    for units, name in zip([*settings["hidden"], outputs], names, strict=True):
        inputs = layers(torch.zeros(1, height * width)).shape[1]
        layers.extend([nn.Linear(inputs, units, bias=bias), activation(name)])
    return layers


def weighted(model: nn.Sequential) -> list[nn.Linear | nn.Conv2d]:
    return [layer for layer in model if isinstance(layer, nn.Linear | nn.Conv2d)]


def flatten(model: nn.Sequential, read: Callable[[Tensor], Tensor]) -> list[float]:
    """Layer by layer, unit by unit, the bias and then the incoming weights; PReLU's slopes last."""
    parts = []
    for layer in weighted(model):
        bias = [] if layer.bias is None else [read(layer.bias)[:, None]]
        parts.append(torch.cat([*bias, read(layer.weight).flatten(1)], dim=1).flatten())
    parts += [read(layer.weight) for layer in model if isinstance(layer, nn.PReLU)]
    return torch.cat(parts).tolist()


def loss(model: nn.Sequential, settings: Json, inputs: Tensor, targets: Tensor) -> Tensor:
    if settings["loss"] == "squared":
        total = nn.functional.mse_loss(model(inputs), targets, reduction="sum") / 2
    elif settings["output"] == "softmax":
        total = nn.functional.cross_entropy(model[:-1](inputs), targets, reduction="sum")
    else:
        total = nn.functional.binary_cross_entropy_with_logits(model[:-1](inputs), targets, reduction="sum")
    return total / len(inputs) if settings["reduce"] == "mean" else total


def train(model: nn.Sequential, settings: Json, inputs: Tensor, targets: Tensor) -> None:
    fixed = settings["bias"] == "fixed"
    learned = [value for name, value in model.named_parameters() if not (fixed and name.endswith("bias"))]
    optimizer = OPTIMIZERS[settings["optimizer"]](learned, lr=settings["rate"])
    batch = len(inputs) if settings["batch"] == "all" else settings["batch"]
    for _ in range(EPOCHS):
        for x, t in zip(inputs.split(batch), targets.split(batch), strict=True):
            model.zero_grad()
            weights = torch.cat([layer.weight.flatten() for layer in weighted(model)])
            penalty = settings["l2"] * weights.square().sum() / 2 + settings["l1"] * weights.abs().sum()
            (loss(model, settings, x, t) + penalty).backward()
            optimizer.step()


def draw(*shape: int) -> Tensor:
    """Numbers in (-1, 1), short enough to keep the file small."""
    return (2 * torch.rand(shape) - 1).round(decimals=3)


def run(changes: Json) -> Json:
    settings = DEFAULTS | changes
    height, width = settings.get("shape", (1, random.randint(1, 5)))
    rows, outputs = settings.pop("rows", 7), random.randint(1 + (settings["output"] == "softmax"), 5)
    model = network(settings, height, width, outputs)
    for layer in weighted(model):
        for parameter in layer.parameters():
            parameter.data = draw(*parameter.shape)
    inputs, targets = 2 * draw(rows, height * width), draw(rows, outputs).abs()
    given = {"inputs": inputs.tolist(), "targets": targets.tolist(), "weights": flatten(model, Tensor.detach)}

    first = loss(model, settings, inputs, targets)
    first.backward()
    before = {"loss": first.item(), "gradient": flatten(model, lambda parameter: parameter.grad)}
    train(model, settings, inputs, targets)
    after = {
        "loss": loss(model, settings, inputs, targets).item(),
        "weights": flatten(model, Tensor.detach),
        "outputs": model(inputs).tolist(),
    }
    return {"settings": settings, "given": given, "before": before, "epochs": EPOCHS, "after": after}


def cases() -> Iterable[Json]:
    for name in OPTIMIZERS:
        yield {"optimizer": name, "rate": 0.01}
        yield {"optimizer": name, "rate": 0.01, "batch": "all", "reduce": "sum", "l2": 0.1, "l1": 0.05}
    for output in ["sigmoid", "softmax"]:
        for name in ["squared", "cross-entropy"]:
            yield {"output": output, "loss": name, "hidden": [3, 6], "activation": ["relu", "sigmoid"]}
    for bias in ["fixed", "none"]:
        yield {"bias": bias, "optimizer": "momentum", "l2": 0.1, "batch": 1}
    yield {"hidden": [], "activation": [], "l1": 0.1}
    yield {"hidden": [3, 2], "activation": ["prelu", "prelu:0"], "output": "prelu:-0.5", "l2": 0.1}
    yield {"hidden": [2], "activation": ["prelu"], "rows": 70, "batch": "all", "bias": "fixed"}
    for shape in [(1, 9), (6, 7)]:
        for pooling, name in [("none", "tanh"), ("max", "relu"), ("mean", "prelu"), ("max", "hard-tanh")]:
            filters = 1 if pooling == "none" else random.randint(2, 5)
            convolution = {"filters": filters, "window": 3, "activation": name, "pooling": pooling, "pool": 2}
            layers = {"hidden": [], "activation": []} if pooling == "max" else {"hidden": [2]}
            yield {"shape": shape, "convolution": convolution, "rows": 4, "rate": 0.01, "l2": 0.1} | layers


def lines(items: Iterable[Json]) -> str:
    return ",\n".join(json.dumps(item, separators=(",", ":")) for item in items)


def main() -> None:
    torch.set_default_dtype(torch.float64)
    torch.manual_seed(0)
    random.seed(0)
    curves = lines(curve(name) for name in [*ACTIVATIONS, *WITH_PARAMETERS] if name != "softmax")
    runs = lines(map(run, cases()))
    text = f'{{"source":"PyTorch {torch.__version__}",\n"curves":[\n{curves}],\n"runs":[\n{runs}]}}\n'
    Path(__file__).with_suffix(".json").write_text(text)


if __name__ == "__main__":
    main()
