"""One sigmoid step of a JSON lesson in NumPy, printed in bpstep's CSV columns."""

import json
import sys

import numpy

lesson = json.load(open(sys.argv[1]))
names = [lesson["layers"][0]] + [layer["nodes"] for layer in lesson["layers"][1:]]
weights = [numpy.array([*layer["weights"].values(), layer["bias"]])
           for layer in lesson["layers"][1:]]
lines = ["step,sample,quantity,from,node,value"]


def show(quantity, nodes, values):
    lines.extend(f"1,1,{quantity},,{node},{value!r}" for node, value in zip(nodes, values.tolist()))
    return values


def show_edges(quantity, layer, matrix):
    for source, row in zip(names[layer] + ["bias"], matrix.tolist()):
        lines.extend(f"1,,{quantity},{source},{node},{value!r}"
                     for node, value in zip(names[layer + 1], row))
    return matrix


a = [show("a", names[0], numpy.array(lesson["samples"][0]["input"]))]
for nodes, w in zip(names[1:], weights):
    z = show("z", nodes, numpy.append(a[-1], 1) @ w)
    a.append(show("a", nodes, 1 / (1 + numpy.exp(-z))))
back = show("diff", names[-1], lesson["samples"][0]["target"] - a[-1])
lines.append(f"1,,loss,,,{float(show('loss', names[-1], back ** 2 / 2).sum())!r}")
for layer in reversed(range(len(weights))):
    nodes, w = names[layer + 1], weights[layer]
    e = show("e", nodes, show("slope", nodes, a[layer + 1] * (1 - a[layer + 1])) * back)
    if layer > 0:
        back = show("back", names[layer], w[:-1] @ e)
    gradient = show_edges("grad", layer, -numpy.outer(numpy.append(a[layer], 1), e))
    show_edges("w", layer, w + show_edges("dw", layer, -lesson["rate"] * gradient))
print("\n".join(lines))
