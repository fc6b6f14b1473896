layers: [2, 2, 2]
rate: 0.5
samples: [{input: [1, 1], target: [1, 0]}]
