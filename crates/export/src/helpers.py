"""The functions that an exported script may need. Each one that it names is copied into it."""

import base64
import zlib
from collections.abc import Callable

import torch
from torch import Tensor, nn


class Each(nn.Module):
    """An activation that PyTorch has no module for."""

    def __init__(self, function: Callable[[Tensor], Tensor]) -> None:
        super().__init__()
        self.forward = function


class Formula(nn.Module):
    """A typed activation. Downhill works it out in 64 bits, whatever the network's precision."""

    def __init__(self, function: Callable[[Tensor], Tensor]) -> None:
        super().__init__()
        self.function = function

    def forward(self, x: Tensor) -> Tensor:
        return (self.function(x.double()) + 0 * x.double()).to(x.dtype)


class Average(nn.ModuleList):
    """Networks whose outputs are averaged. Downhill's safetensors hold weights for each."""

    def forward(self, x: Tensor) -> Tensor:
        return torch.stack([member(x) for member in self]).mean(dim=0)


def guarded(x: Tensor) -> Tensor:
    """x, where a slope of 0 times an infinite one counts as 0 and not as NaN."""
    x = x.clone()
    if x.requires_grad:
        x.register_hook(lambda slope: torch.where(slope.isnan(), 0, slope))
    return x


def extreme(wins: Callable[[Tensor, Tensor], Tensor], a: Tensor, b: Tensor, x: Tensor) -> Tensor:
    """The larger or smaller of two functions of x. Where they tie, the slope is that of the flatter."""

    def steepness(y: Tensor) -> Tensor:
        if not y.requires_grad:
            return torch.zeros_like(x)
        return torch.autograd.grad(y.sum(), x, retain_graph=True)[0].abs()

    return torch.where(wins(a, b) | ((a == b) & (steepness(a) < steepness(b))) | a.isnan(), a, b)


def grow_or_shrink(errors: list[float], tolerance: float) -> float:
    """The rate grows while the error falls, and shrinks when it rises."""
    factor = 1.0
    for epoch, after in enumerate(errors[1:]):
        before = errors[epoch]
        if after < before:
            factor *= 1.05
        elif after > before:
            factor *= 0.5 if after > tolerance * before else 1 / 1.05
    return factor


def cut_on_plateau(errors: list[float], patience: int) -> float:
    """The rate halves whenever the error has not improved for `patience` epochs."""
    factor, lowest, since = 1.0, float("inf"), 0
    for epoch, error in enumerate(errors):
        if error < lowest * (1 - 1e-4):
            lowest, since = error, epoch
        elif epoch - since >= patience:
            factor, since = factor / 2, epoch
    return factor


def shuffled(count: int, seed: int, epoch: int) -> Tensor:
    """Downhill's order of examples, from SplitMix64 and PCG32. `torch.randperm(count)` trains as well."""

    def mix(x: int) -> int:
        x = (x + 0x9E3779B97F4A7C15) % 2**64
        x = (x ^ x >> 30) * 0xBF58476D1CE4E5B9 % 2**64
        x = (x ^ x >> 27) * 0x94D049BB133111EB % 2**64
        return x ^ x >> 31

    def generator(state: int, stream: int):
        state += 2 * stream + 1
        while True:
            state = (state * 6364136223846793005 + 2 * stream + 1) % 2**64
            bits = ((state >> 18 ^ state) >> 27) % 2**32
            yield (bits << 32 | bits) >> (state >> 59) & 0xFFFFFFFF

    key = mix(seed << 32 | 4)
    draws = generator(mix(key ^ epoch), mix(mix(key ^ epoch) ^ key))
    key = next(draws) | next(draws) << 32
    order, draws = list(range(count)), generator(mix(key), key)
    for last in range(count - 1, 0, -1):
        other = next(draws) * (last + 1) >> 32
        order[last], order[other] = order[other], order[last]
    return torch.tensor(order)


def numbers(text: str) -> Tensor:
    return torch.tensor([float(word) for word in text.split()])


def unpacked(text: str) -> Tensor:
    raw = zlib.decompress(base64.b64decode(text))
    return torch.frombuffer(bytearray(raw), dtype=torch.get_default_dtype())
