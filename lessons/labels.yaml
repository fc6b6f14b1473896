title:
  en: Three labels take three outputs
  zh: 三个标签用三个输出节点
notes:
  en: >
    The inputs are the bits of a number from 0 to 7, which may be odd, prime and large (4 or more) all
    at once, or none of them. So each label has its own sigmoid output, read against 0.5 on its own.
    Try it: which numbers turn on all three outputs? Could a softmax ever do that?
  zh: >
    输入是 0 到 7 之间某个数的三个二进制位。一个数可以同时是奇数（odd）、质数（prime）和大数（large，不小于 4），也可以都不是。所以每个标签各用一个 sigmoid 输出节点，各自与 0.5 比较。试一试：哪些数会让三个输出同时为“是”？softmax 做得到吗？
layers:
  - [fours, twos, ones]
  - 5
  - [odd, prime, large]
task: labels
rate: 0.5
momentum: 0.8
epochs: 500
samples:
  - {input: [1, 0, 1], target: [1, 1, 1]}
  - {input: [0, 0, 0], target: [0, 0, 0]}
  - {input: [0, 0, 1], target: [1, 0, 0]}
  - {input: [0, 1, 0], target: [0, 1, 0]}
  - {input: [0, 1, 1], target: [1, 1, 0]}
  - {input: [1, 0, 0], target: [0, 0, 1]}
  - {input: [1, 1, 0], target: [0, 0, 1]}
  - {input: [1, 1, 1], target: [1, 1, 1]}
