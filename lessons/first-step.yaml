title:
  en: One step through a 2-2-1 network
  zh: 2-2-1 网络的一步训练
notes:
  en: >
    One sample goes forward, its error comes back, and every weight moves a little.
    Try it: work out the error of h1 by hand. Does it use the old weight from h1 to o1, or the new one?
  zh: >
    一个样本前馈，误差反向传播，每个权重都移动一点。试一试：手算 h1 的误差。它用的是 h1 到 o1 的旧权重，还是新权重？
layers:
  - [x1, x2]
  - nodes: [h1, h2]
    weights:
      x1: [0.4, 0.4]        # from x1 to h1, h2
      x2: [-0.3, 0.3]
    bias: [0.8, -0.6]
  - nodes: [o1]
    weights:
      h1: [-0.8]
      h2: [-0.4]
    bias: -0.4
rate: 0.5
samples:
  - {input: [0.9, 1], target: [1]}
