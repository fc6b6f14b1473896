title:
  en: Sigmoid and tanh differ in range and slope
  zh: sigmoid 与 tanh 的值域和斜率不同
notes:
  en: >
    A sigmoid runs from 0 to 1, and its slope is at most 0.25. Tanh runs from −1 to 1, and its slope
    reaches 1. Here the hidden layer has one or the other, and with tanh the loss falls sooner.
    Try it: in step 1 the input is (0, 1). Under which activation can a hidden node be negative?
  zh: >
    sigmoid 的值域是 0 到 1，斜率最大为 0.25；tanh 的值域是 −1 到 1，斜率最大为 1。这里隐藏层分别采用两者，用 tanh 时损失下降得更早。试一试：第 1 步的输入是 (0, 1)。用哪种激活函数时，隐藏节点的激活值可以为负？
layers:
  - 2
  - 4
  - {nodes: 1, activation: sigmoid}
activation: sigmoid
rate: 0.5
epochs: 2000
compare:
  - {label: sigmoid, activation: sigmoid}
  - {label: tanh, activation: tanh}
plots: [loss, {activations: h2}]
samples:
  - {input: [0, 1], target: [1]}
  - {input: [0, 0], target: [0]}
  - {input: [1, 1], target: [0]}
  - {input: [1, 0], target: [1]}
