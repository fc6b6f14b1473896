title:
  en: Gradients vanish towards the input
  zh: 梯度越靠近输入层越小
notes:
  en: >
    On its way back, the error is multiplied by a slope of at most 0.25 in every sigmoid layer. So in
    a deep network the first layers tend to get tiny gradients, and hardly learn. Tanh loses far less.
    Try it: about how many times larger is the sigmoid network's gradient in its output layer than in
    its first hidden layer?
  zh: >
    误差每向回经过一个 sigmoid 层，就要乘上一个不超过 0.25 的斜率。所以在深层网络中，最前面几层的梯度往往极小，几乎学不动；tanh 的衰减则小得多。试一试：在 sigmoid 网络中，输出层的梯度大约是第一个隐藏层的多少倍？
layers: [2, 3, 3, 3, 3, 3, 1]
rate: 0.1
epochs: 500
compare:
  - {label: sigmoid, activation: sigmoid}
  - {label: tanh, activation: tanh}
plots: [gradients, loss]
samples:
  - {input: [0, 1], target: [1]}
  - {input: [0, 0], target: [0]}
  - {input: [1, 1], target: [0]}
  - {input: [1, 0], target: [1]}
