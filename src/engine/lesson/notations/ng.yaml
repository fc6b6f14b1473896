# Andrew Ng's deep learning courses, where dX stands for ∂J/∂X.
symbols:
  z: 'Z^{[<layer>]}_{<node>}'
  a: 'A^{[<layer>]}_{<node>}'
  input: 'X_{<node>}'
  target: 'Y_{<node>}'
  loss: 'L_{<node>}'
  total: 'J'
  slope: 'g′(<z>)'
  back: 'dA^{[<layer>]}_{<node>}'
  e: 'dZ^{[<layer>]}_{<node>}'
  w: 'W^{[<layer>]}_{<edge>}'
  bias: 'b^{[<layer>]}_{<node>}'
  layer-bias: 'b^{[<layer>]}'
  threshold: 'θ^{[<layer>]}_{<node>}'
  grad: 'd<w>'
  old-dw: 'Δ<w>(\text{prev})'
  new-w: '<w>(\text{new})'
  rate: 'α'
  momentum: 'β'
nodes: in-layer
weights: destination-first
error: gradient
difference: output-first
bias-place: last
lines: [slope, grad]
