# Han and Kamber, "Data Mining: Concepts and Techniques". Its θ is a bias, and is added.
symbols:
  z: 'I_{<node>}'
  a: 'O_{<node>}'
  input: 'x_{<node>}'
  target: 'T_{<node>}'
  e: 'Err_{<node>}'
  bias: 'θ_{<node>}'
  layer-bias: 'θ^{(<layer>)}'
  rate: 'l'
nodes: across-network
bias-place: last
lines: []
