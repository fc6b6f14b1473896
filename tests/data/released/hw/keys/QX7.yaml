layers:
- [x1, x2]
- nodes: [h1, h2]
  weights:
    x1: [0.8, 1]
    x2: [0.4, 1]
  bias: [-0.6, 0.7]
- nodes: [o1, o2]
  weights:
    h1: [-0.2, 0.9]
    h2: [-0.3, -0.7]
  bias: [0.6, 0.2]
rate: 0.5
samples:
- {input: [0.8, 0.3], target: [1, 0]}
steps: 1
title: lesson
