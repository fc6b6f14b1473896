# In a build for WebAssembly, these take the place of all the other tests. Node runs them.
foreach name : ['kernel']
  test(name,
    executable('test-' + name, '../unit' / name + '.c',
      include_directories: includes, link_with: core, dependencies: [glib, libm],
      link_args: '-sEXIT_RUNTIME'),
    protocol: 'tap', timeout: 120)
endforeach
