title:
  en: Hagan's function approximation
  zh: Hagan 的函数逼近示例
notes:
  en: >
    The 1-2-1 example of "Neural Network Design" by Hagan, Demuth, Beale and De Jesús. Its target is 1 + sin(π/4).
    Try it: where does the factor 2 in the output's sensitivity come from?
  zh: >
    数字取自 Hagan、Demuth、Beale 与 De Jesús 的《神经网络设计》中的 1-2-1 示例，目标值为 1 + sin(π/4)。试一试：输出层敏感度中的系数 2 从何而来？
layers:
  - [x1]
  - nodes: [h1, h2]
    weights:
      h1: [-0.27]
      h2: [-0.41]
    bias: [-0.48, -0.13]
  - nodes: [o1]
    activation: linear
    weights:
      o1: [0.09, -0.17]
    bias: [0.48]
loss: squared
rate: 0.1
notation: hagan
samples:
  - {input: [1], target: [1.7071067811865475]}
