title:
  en: Layers without an activation stay linear
  zh: 没有激活函数，层数再多也是线性的
notes:
  en: >
    A linear function of a linear function is linear. These two hidden layers collapse into the one
    matrix that 'bpstep train' shows, so the network fails at XOR just as a single layer does.
    Try it: with --set activation=tanh, does the same shape learn XOR?
  zh: >
    线性函数的线性函数仍是线性的。这两个隐藏层可以合并成“bpstep train”给出的那一个矩阵，所以这个网络和单层网络一样学不会异或。试一试：加上 --set activation=tanh 后，同样的结构能学会异或吗？
layers: [2, 3, 3, 1]
activation: linear
rate: 0.2
epochs: 1000
samples:
  - {input: [0, 1], target: [1]}
  - {input: [0, 0], target: [0]}
  - {input: [1, 1], target: [0]}
  - {input: [1, 0], target: [1]}
