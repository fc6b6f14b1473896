title:
  en: A bug that hides behind a network that learns
  zh: 网络照样能学会，错误却藏在其中
notes:
  en: >
    A hidden error sums over every node that it feeds. A program that keeps only the last term of
    that sum still makes this network learn, so its falling loss proves nothing.
    Try it: print your program's first step, and give it to bpstep check with --strict.
  zh: >
    隐藏节点的误差要对它通往的所有节点求和。只保留最后一项的程序照样能让这个网络学会，所以损失下降说明不了程序是对的。试一试：打印你的程序的第一步，交给 bpstep check 加 --strict 检查。
layers:
  - [x1, x2]
  - nodes: [h1, h2, h3]
    weights:
      x1: [0.5, -0.4, 0.9]
      x2: [0.3, 0.8, -0.6]
    bias: [-0.2, 0.1, 0.4]
  - nodes: [o1, o2]
    weights:
      h1: [0.7, -0.5]
      h2: [-0.8, 0.6]
      h3: [0.3, 0.9]
    bias: [0.2, -0.3]
rate: 0.5
momentum: 0.8
task: classes
epochs: 1000
samples:
  - {input: [0.9, 0.2], target: [1, 0]}
  - {input: [0.1, 0.2], target: [0, 1]}
  - {input: [0.2, 0.8], target: [1, 0]}
  - {input: [0.8, 0.9], target: [0, 1]}
