title:
  en: Negnevitsky's XOR step
  zh: Negnevitsky 的异或示例
notes:
  en: >
    The first step of the XOR example in Michael Negnevitsky's lecture slides, where thresholds are subtracted.
    Try it: why has each threshold's change the opposite sign to its node's error?
  zh: >
    数字取自 Michael Negnevitsky 课件中异或示例的第一步，其中阈值是被减去的。试一试：为什么每个阈值的变化量与该节点的误差符号相反？
layers:
  - [1, 2]
  - nodes: [3, 4]
    weights:
      1: [0.5, 0.9]
      2: [0.4, 1.0]
    threshold: [0.8, -0.1]
  - nodes: [5]
    weights:
      3: [-1.2]
      4: [1.1]
    threshold: [0.3]
rate: 0.1
notation: negnevitsky
samples:
  - {input: [1, 1], target: [0]}
