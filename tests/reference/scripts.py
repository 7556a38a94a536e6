"""PyTorch's half of scripts.mjs, which gives it the exported files and Downhill's losses."""

import io
import json
import runpy
import sys
from contextlib import redirect_stdout
from typing import Any

import torch
from safetensors.torch import load_file

TOLERANCE = 1e-4


def check(case: dict[str, Any]) -> tuple[bool, str]:
    with redirect_stdout(io.StringIO()) as printed:
        model = runpy.run_path(case["path"] + ".py")["main"]()
    losses = {line.split()[0]: float(line.split()[-1]) for line in printed.getvalue().splitlines()}
    if not case["isExact"]:
        model.load_state_dict(load_file(case["path"] + ".safetensors"))
        gap = abs(model(torch.tensor([[0.5, -1]])).item() - case["output"])
        learns = losses["training"] < case["start"] / 2
        return learns and gap <= TOLERANCE, f"learns {case['start']:.3f} → {losses['training']:.3f}"

    gap = max(abs(losses["training"] - case["train"]), abs(losses.get("test", 0) - case.get("test", 0)))
    trained = torch.nn.utils.parameters_to_vector(model.parameters())
    model.load_state_dict(load_file(case["path"] + ".safetensors"))
    weight_gap = (torch.nn.utils.parameters_to_vector(model.parameters()) - trained).abs().max().item()
    return gap <= TOLERANCE and weight_gap <= 100 * TOLERANCE, f"loss {gap:.0e}  weights {weight_gap:.0e}"


def main() -> None:
    torch.set_num_threads(1)
    cases, failed = json.load(sys.stdin), 0
    for case in cases:
        torch.manual_seed(0)
        torch.set_default_dtype(torch.float32)
        passed, words = check(case)
        failed += not passed
        print("ok    " if passed else "FAILED", words, " ", case["link"])
    print(f"{len(cases) - failed} passed, {failed} failed")
    sys.exit(failed > 0)


if __name__ == "__main__":
    main()
