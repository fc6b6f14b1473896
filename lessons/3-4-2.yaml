title:
  en: Two outputs send their errors back
  zh: 两个输出一起回传误差
notes:
  en: >
    With two outputs, each hidden error is a sum over two paths.
    Try it: for which hidden nodes do the two paths pull in opposite directions?
  zh: >
    有两个输出时，每个隐藏节点的误差是两条路径之和。试一试：哪些隐藏节点的两条路径方向相反？
layers:
  - [x1, x2, x3]
  - nodes: [h1, h2, h3, h4]
    weights:
      x1: [0.2, -0.5, 0.7, 0.1]
      x2: [-0.4, 0.3, 0.6, -0.8]
      x3: [0.9, 0.4, -0.2, 0.5]
    bias: [0.1, -0.3, 0.2, 0.4]
  - nodes: [o1, o2]
    weights:
      h1: [0.6, -0.7]
      h2: [-0.3, 0.8]
      h3: [0.9, 0.2]
      h4: [-0.8, -0.1]
    bias: [-0.2, 0.3]
rate: 0.5
samples:
  - {input: [0.5, 0.8, -0.6], target: [1, 0]}
