title:
  en: A single layer cannot learn XOR
  zh: 单层网络学不会异或
notes:
  en: >
    With no hidden layer, the output parts the plane with one straight line, and no line parts the
    two classes of XOR. However long it trains, every output stays near 0.5.
    Try it: change the target of (1, 1) to 1, which makes OR. Can one layer learn that?
  zh: >
    没有隐藏层时，输出节点只能用一条直线划分平面，而没有一条直线能分开异或的两类点。无论训练多久，每个输出都停在 0.5 附近。试一试：把 (1, 1) 的目标值改成 1，问题就变成了“或”。单层网络学得会吗？
layers: [2, 1]
rate: 0.2
epochs: 2000
samples:
  - {input: [0, 1], target: [1]}
  - {input: [0, 0], target: [0]}
  - {input: [1, 1], target: [0]}
  - {input: [1, 0], target: [1]}
