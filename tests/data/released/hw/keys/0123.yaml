layers:
- [x1, x2]
- nodes: [h1, h2]
  weights:
    x1: [0.5, 0.6]
    x2: [-0.1, 0.5]
  bias: [-0.2, -0.9]
- nodes: [o1, o2]
  weights:
    h1: [-0.4, 0.8]
    h2: [-0.7, -0.1]
  bias: [0.1, -0.9]
rate: 0.5
samples:
- {input: [0.9, 0.3], target: [1, 0]}
steps: 1
title: lesson
