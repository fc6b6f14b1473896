title:
  en: Han and Kamber's example
  zh: 韩家炜与 Kamber 的例题
notes:
  en: >
    The worked example of Han and Kamber's "Data Mining: Concepts and Techniques".
    Try it: why do w24 and w25 stay as they are?
  zh: >
    数字取自韩家炜与 Kamber 的《数据挖掘：概念与技术》中的例题。试一试：为什么 w24 和 w25 保持不变？
layers:
  - [1, 2, 3]
  - nodes: [4, 5]
    weights:
      1: [0.2, -0.3]
      2: [0.4, 0.1]
      3: [-0.5, 0.2]
    bias: [-0.4, 0.2]
  - nodes: [6]
    weights:
      4: [-0.3]
      5: [-0.2]
    bias: [0.1]
rate: 0.9
notation: han-kamber
samples:
  - {input: [1, 0, 1], target: [1]}
