# Each prints ratios measured in one run. None can fail for being slow.
benchmarks = [
  'tracing',
]
foreach name : benchmarks
  benchmark(name, python, args: files(name + '.py'), depends: bpstep,
    env: test_environment, timeout: 1800)
endforeach
