title:
  en: Momentum speeds learning
  zh: 动量加快学习
notes:
  en: >
    Where the gradient keeps its direction, momentum 0.8 builds up to steps 1 / (1 − 0.8) = 5 times as
    long, and crosses the flat start of XOR much sooner. Both runs start from the same weights.
    Try it: about how many times as many epochs does the run without momentum need to bring the loss
    below 0.01?
  zh: >
    当梯度方向保持不变时，0.8 的动量会使步长累积到原来的 1 / (1 − 0.8) = 5 倍，从而更快走出异或训练初期的平坦区。两次训练的初始权重相同。试一试：要把损失降到 0.01 以下，不用动量所需的轮数大约是用动量的几倍？
layers: [2, 3, 1]
rate: 0.5
momentum: 0.8
epochs: 2000
compare:
  - {label: {en: momentum 0, zh: 动量 0}, momentum: 0}
  - {label: {en: momentum 0.8, zh: 动量 0.8}, momentum: 0.8}
plots: [loss, {weights: ["w(h1,o1)", "w(h2,o1)", "w(h3,o1)"]}]
samples:
  - {input: [0, 1], target: [1]}
  - {input: [0, 0], target: [0]}
  - {input: [1, 1], target: [0]}
  - {input: [1, 0], target: [1]}
