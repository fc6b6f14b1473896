"""`bpstep trace` against a NumPy script that prints the same values, each as a whole process."""

import json
import os
import random
import subprocess
import sys
import tempfile
from pathlib import Path

from harness import BPSTEP, race, rows

RIVAL = Path(__file__).with_name("numpy_trace.py")


def lesson_of(widths):
    def numbers(count):
        return [round(random.uniform(-1, 1), 2) for _ in range(count)]
    names = [[f"n{layer}_{j}" for j in range(width)] for layer, width in enumerate(widths)]
    layers = [{"nodes": nodes, "weights": {source: numbers(len(nodes)) for source in sources},
               "bias": numbers(len(nodes))} for sources, nodes in zip(names, names[1:])]
    return {"layers": [names[0], *layers], "rate": 0.5,
            "samples": [{"input": numbers(widths[0]), "target": [1] + [0] * (widths[-1] - 1)}]}


def values(command):
    table = rows(subprocess.run(command, capture_output=True, text=True, check=True).stdout)
    return {(row["quantity"], row["from"], row["node"]): float(row["value"]) for row in table}


random.seed(1)
for setting in "OPENBLAS_CORETYPE", "OPENBLAS_L2_SIZE":  # these can slow NumPy down
    os.environ.pop(setting, None)
for shape in [2, 2, 2], [23, 41, 7], [784, 128, 10]:
    with tempfile.NamedTemporaryFile("w", suffix=".json") as file:
        json.dump(lesson_of(shape), file)
        file.flush()
        table, text = [BPSTEP, "trace", file.name, "-f", "csv"], [BPSTEP, "trace", file.name]
        rival = [sys.executable, RIVAL, file.name]
        ours, theirs = values(table), values(rival)
        assert ours.keys() == theirs.keys()
        assert all(abs(ours[key] - theirs[key]) < 1e-12 for key in ours)
        as_table, as_text, numpy = race(table, text, rival)
    print(f"trace {'-'.join(map(str, shape))}: NumPy {numpy * 1e3:.0f} ms; "
          f"CSV {as_table * 1e3:.1f} ms, {numpy / as_table:.1f} times; "
          f"worked solution {as_text * 1e3:.1f} ms, {numpy / as_text:.1f} times")
