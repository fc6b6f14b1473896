title:
  en: Regression takes one linear output
  zh: 回归用一个线性输出节点
notes:
  en: >
    To predict a number, the network has one output and no activation on it. The targets here are
    2 sin x. A sigmoid output cannot leave (0, 1), so it never reaches most of them.
    Try it: add --predict 1.25, then --predict 9. Which answer is near 2 sin x, and why only that one?
  zh: >
    要预测一个数值，网络只需一个输出节点，并且不加激活函数。这里的目标值是 2 sin x。sigmoid 的输出离不开 (0, 1)，所以大多数目标值它永远达不到。试一试：先加上 --predict 1.25，再试 --predict 9。哪个结果接近 2 sin x？为什么只有它接近？
layers:
  - 1
  - {nodes: 5, activation: tanh}
  - {nodes: 1, activation: linear}
task: regression
rate: 0.02
momentum: 0.8
epochs: 1000
shuffle: true
compare:
  - {label: {en: linear output, zh: 线性输出}, layers.3.activation: linear}
  - {label: {en: sigmoid output, zh: sigmoid 输出}, layers.3.activation: sigmoid}
plots: [fit, loss]
samples:
  - {input: [-3], target: [-0.28]}
  - {input: [-2.5], target: [-1.2]}
  - {input: [-2], target: [-1.82]}
  - {input: [-1.5], target: [-1.99]}
  - {input: [-1], target: [-1.68]}
  - {input: [-0.5], target: [-0.96]}
  - {input: [0], target: [0]}
  - {input: [0.5], target: [0.96]}
  - {input: [1], target: [1.68]}
  - {input: [1.5], target: [1.99]}
  - {input: [2], target: [1.82]}
  - {input: [2.5], target: [1.2]}
  - {input: [3], target: [0.28]}
