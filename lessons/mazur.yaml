title:
  en: Mazur's step-by-step example
  zh: Mazur 的逐步示例
notes:
  en: >
    The numbers of Matt Mazur's "A Step by Step Backpropagation Example", whose biases are not trained.
    Try it: the article gives 0.291027924 as the next loss. What does step 2 give, at nine decimals?
  zh: >
    数字取自 Matt Mazur 的《A Step by Step Backpropagation Example》，其中偏置不参与训练。试一试：原文给出的下一步损失是 0.291027924。保留九位小数时，第 2 步算出的是多少？
layers:
  - [i1, i2]
  - nodes: [h1, h2]
    weights:
      i1: [0.15, 0.25]
      i2: [0.2, 0.3]
    bias: 0.35
  - nodes: [o1, o2]
    weights:
      h1: [0.4, 0.5]
      h2: [0.45, 0.55]
    bias: 0.6
rate: 0.5
bias-update: frozen
notation: mazur
samples:
  - {input: [0.05, 0.1], target: [0.01, 0.99]}
