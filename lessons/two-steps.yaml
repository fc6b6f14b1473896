title:
  en: Two steps with momentum
  zh: 带动量的两步训练
notes:
  en: >
    Momentum adds a share of each weight's previous change, so it first shows in step 2.
    Try it: x1 is 0 in step 2. Why do its weights still move?
  zh: >
    动量把每个权重上一次的变化量按比例加进来，所以到第 2 步才起作用。试一试：第 2 步中 x1 为 0，它的权重为什么仍在变化？
layers:
  - [x1, x2]
  - nodes: [h1, h2]
    weights:
      x1: [0.5, -0.4]
      x2: [0.2, 0.7]
    bias: [-0.1, 0.3]
  - nodes: [o1]
    weights:
      h1: [0.9]
      h2: [-0.6]
    bias: 0.2
rate: 0.5
momentum: 0.8
samples:
  - {input: [1, 0.5], target: [1]}
  - {input: [0, 1], target: [0]}
