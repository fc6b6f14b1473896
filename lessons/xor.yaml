title:
  en: One hidden layer learns XOR
  zh: 一个隐藏层学会异或
notes:
  en: >
    No straight line parts the two classes of XOR, but two hidden nodes draw two lines.
    Try it: in the last step, which hidden node acts as OR, and which as AND?
  zh: >
    没有一条直线能分开异或的两类点，但两个隐藏节点可以画出两条直线。试一试：在最后一步中，哪个隐藏节点相当于“或”，哪个相当于“与”？
layers:
  - [x1, x2]
  - nodes: [h1, h2]
    weights:
      x1: [0.5, 0.9]
      x2: [0.4, 0.8]
    bias: [-0.7, 0.1]
  - nodes: [o1]
    weights:
      h1: [-0.9]
      h2: [0.8]
    bias: -0.2
rate: 0.5
momentum: 0.8
task: labels
epochs: 2000
plots: [loss, regions, animation]
samples:
  - {input: [0, 1], target: [1]}
  - {input: [0, 0], target: [0]}
  - {input: [1, 1], target: [0]}
  - {input: [1, 0], target: [1]}
