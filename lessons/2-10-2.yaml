title:
  en: The course's own demonstration
  zh: 课程中的演示程序
notes:
  en: >
    Four points at the corners of a square, with opposite corners in one class: XOR again, moved away
    from the origin. The weights start in [0, 1), drawn as Java's Random draws them from the seed.
    Try it: the point (3, 1) is not a sample. With --predict 3,1, which output wins?
  zh: >
    四个点位于正方形的四角，对角的两点同属一类：这仍是异或，只是移离了原点。初始权重取自 [0, 1)，与 Java 的 Random 用同一种子抽到的数相同。试一试：点 (3, 1) 不在样本之中。加上 --predict 3,1 后，哪个输出胜出？
layers: [2, 10, 2]
init: [0, 1]
task: classes
rate: 0.15
momentum: 0.8
epochs: 5000
notation: course
plots: [loss, regions, animation]
samples:
  - {input: [1, 2], target: [1, 0]}
  - {input: [2, 2], target: [0, 1]}
  - {input: [1, 1], target: [0, 1]}
  - {input: [2, 1], target: [1, 0]}
