# The library's parts, each through its own header.
unit_tests = [
  'check',
  'canvas',
  'plot',
  'stepper',
  'number',
  'page',
  'diagram',
  'formula',
  'sheet',
  'kernel',
  'write',
  'theme',
  'typeset',
]
foreach name : unit_tests
  test(name, executable('test-' + name, name + '.c', dependencies: support),
    env: test_environment, protocol: 'tap', suite: 'unit', timeout: 120)
endforeach
