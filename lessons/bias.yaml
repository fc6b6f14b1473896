title:
  en: The bias moves the boundary off the origin
  zh: 偏置让分界线离开原点
notes:
  en: >
    Without a bias the boundary must pass through (0, 0), where the output is 0.5 whatever the
    weights are. So even AND cannot be learnt. With a bias it is easy.
    Try it: after training, is the bias positive or negative, and why must it be?
  zh: >
    没有偏置时，分界线必须经过 (0, 0)，无论权重是多少，该点的输出都是 0.5，所以连“与”都学不会；有了偏置就很容易。试一试：训练之后，偏置是正还是负？为什么必须如此？
layers:
  - [x1, x2]
  - nodes: [o1]
    weights:
      x1: [0.3]
      x2: [-0.2]
    bias: 0.1
rate: 0.5
epochs: 1000
compare:
  - {label: {en: with a bias, zh: 有偏置}, layers.2.bias: 0.1}
  - {label: {en: without, zh: 无偏置}, layers.2.bias: none}
plots: [loss, regions, weights]
samples:
  - {input: [1, 1], target: [1]}
  - {input: [0, 1], target: [0]}
  - {input: [1, 0], target: [0]}
  - {input: [0, 0], target: [0]}
