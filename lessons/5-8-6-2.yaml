title:
  en: Two hidden layers, with random weights
  zh: 两个隐藏层，随机权重
notes:
  en: >
    The same formulas serve any number of layers: each hidden layer takes its error from the next.
    Try it: compare the size of the errors in the two hidden layers.
  zh: >
    同样的公式适用于任意层数：每个隐藏层的误差都来自它的下一层。试一试：比较两个隐藏层中误差的大小。
layers: [5, 8, 6, 2]
seed: 7
rate: 0.15
momentum: 0.8
samples:
  - {input: [0.9, 0.1, -0.5, 0.7, 0.3], target: [1, 0]}
