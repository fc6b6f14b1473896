format: 1
seed: 1
language: en
students:
  - {id: "QX7", name: "Ann"}
  - {id: "0123", name: "张三"}
