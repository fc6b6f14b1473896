"""A deck's cost per frame, against one `dot` process per frame on the labelled network."""

import json
import os
import subprocess
import tempfile
from pathlib import Path

from harness import BPSTEP, race, rows


def labelled_network(lesson):
    """What a script would hand to dot: z, a and e on each node, and a weight on each edge."""
    trace = subprocess.run([BPSTEP, "trace", lesson, "--steps", "1", "-f", "csv"],
                           capture_output=True, text=True, check=True).stdout
    nodes, edges = {}, []
    for row in rows(trace):
        value = f"{float(row['value']):.4f}"
        if row["quantity"] in ("z", "a", "e"):
            nodes.setdefault(row["node"], [row["node"]]).append(f"{row['quantity']} = {value}")
        elif row["quantity"] == "w":
            layer = row["node"].rstrip("0123456789")
            source = row["from"] if row["from"] != "bias" else "bias_" + layer
            edges.append(f'{source} -> {row["node"]} [label="{value}"]')
    boxes = [f'{node} [label="{chr(10).join(lines)}"]' for node, lines in nodes.items()]
    return "digraph { rankdir=LR\n" + "\n".join(boxes + edges) + "\n}\n"


def against_dot(lesson):
    Path("network.dot").write_text(labelled_network(lesson))
    for form, extra in ("svg", []), ("pdf", []), ("png", ["-Gsize=19.2,10.8!", "-Gdpi=100"]):
        target = f"{lesson}-{form}"
        deck, dot = race([BPSTEP, "slides", lesson, "--steps", "1", "-f", form, "-o", target],
                         ["dot", f"-T{form}", *extra, "network.dot", "-o", "frame"], rounds=5)
        frames = len(list(Path(f"{lesson}-svg").glob("*.svg")))
        print(f"slides {lesson}, {frames} frames as {form}: {deck / frames * 1e3:.1f} ms a frame; "
              f"dot {dot * 1e3:.0f} ms, {dot * frames / deck:.1f} times")


def peak_megabytes(*arguments):
    with subprocess.Popen([BPSTEP, *arguments]) as running:
        usage = os.wait4(running.pid, 0)[2]
    return usage.ru_maxrss / 1024


def memory():
    for form, steps in ("svg", 64), ("png", 8):
        peaks = [peak_megabytes("slides", "3-4-2", "--by", "value", "--steps", f"1-{count}",
                                "-f", form, "-o", "many") for count in (1, steps)]
        print(f"slides as {form}: {peaks[0]:.1f} MB for one step, {peaks[1]:.1f} MB for {steps}")


def large_network():
    Path("large.json").write_text(json.dumps({
        "layers": [784, 30, 10], "rate": 0.5,
        "samples": [{"input": [k % 10 / 10 for k in range(784)], "target": [1] + [0] * 9}]}))
    for name, at in ("whole step", []), ("one frame", ["--at", "z(h3)"]):
        small, large = race(*([BPSTEP, "draw", lesson, *at, "-o", "figure.svg"]
                              for lesson in ("3-4-2", "large.json")))
        print(f"draw, {name}: 3-4-2 {small * 1e3:.0f} ms; 784-30-10 {large * 1e3:.0f} ms, "
              f"{large / small:.1f} times as long")


with tempfile.TemporaryDirectory() as folder:
    os.chdir(folder)
    against_dot("3-4-2")
    against_dot("5-8-6-2")
    memory()
    large_network()
