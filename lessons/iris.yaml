# The data: R. A. Fisher, "The use of multiple measurements in taxonomic problems",
# Annals of Eugenics 7 (1936), 179-188. Edgar Anderson made the measurements, in centimetres.
title:
  en: "Three classes take three outputs: Fisher's iris"
  zh: 三个类别用三个输出节点：Fisher 的鸢尾花数据
notes:
  en: >
    Four measurements of 150 flowers, from R. A. Fisher's paper of 1936. Each species has an output,
    whose target is 1 for its own flowers and 0 for the rest; the largest output wins. Three flowers
    in ten are held out, to see how the network does on what it has not been shown.
    Try it: which species is never mistaken for another?
  zh: >
    150 朵鸢尾花的四项测量值，取自 R. A. Fisher 1936 年的论文。每个品种对应一个输出节点，本品种的目标值为 1，其余为 0；输出最大者即为预测的类别。留出三成的花不参与训练，用来检验网络在没见过的样本上的表现。试一试：哪个品种从未被认错？
layers: [4, 6, 3]
task: classes
rate: 0.15
momentum: 0.8
epochs: 100
data:
  file: iris.csv
  target: species
  test: 0.3
  scale: standard
