# The library's parts, each through its own header.
output_tests = ['canvas', 'diagram', 'page', 'plot', 'stepper', 'theme', 'typeset']
foreach name : engine_tests + output_tests
  test(name, executable('test-' + name, name + '.c', dependencies: support),
    env: test_environment, protocol: 'tap', suite: 'unit', timeout: 120)
endforeach
