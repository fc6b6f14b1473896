title:
  en: Width and depth change the result
  zh: 宽度和深度会改变结果
notes:
  en: >
    The points of one class lie inside a ring of the other. One hidden node draws one line and two
    draw a strip; it takes three to close round the middle. A second layer sharpens the boundary, but
    depth cannot make up for a first layer that is too narrow.
    Try it: which variants get every held-out point right?
  zh: >
    一类点被另一类点围成的圆环包围。一个隐藏节点只能画一条直线，两个只能画出一条带，至少要三个才能把中间围起来。再加一层能让分界更清晰，但深度弥补不了过窄的第一层。试一试：哪些变体把留出的点全部分对了？
layers: [2, 4, 1]
seed: 3
rate: 0.3
momentum: 0.8
epochs: 150
data:
  file: ring.csv            # made up: two rings, of radius 0.3 to 0.9 and 1.6 to 2.2
  target: class
  test: 0.25
compare:
  - {label: 2-1-1, layers: [2, 1, 1]}
  - {label: 2-2-1, layers: [2, 2, 1]}
  - {label: 2-4-1, layers: [2, 4, 1]}
  - {label: 2-4-4-1, layers: [2, 4, 4, 1]}
  - {label: 2-1-4-1, layers: [2, 1, 4, 1]}
plots: [loss, regions]
