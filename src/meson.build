includes = include_directories('.', 'engine', 'output', 'apps', '../include')
glib = dependency('glib-2.0', version: '>= 2.72', include_type: 'system')
libm = cc.find_library('m', required: false)

# The core is linked on its own, so that any use of more than GLib fails the build.
core_sources = []
subdir('engine/net')
subdir('engine/trace')
core = static_library('core', core_sources,
  # net/matrix.c vectorises the long loops. On the short ones that are left, it only adds delay.
  c_args: ['-fno-tree-vectorize', '-ftree-slp-vectorize'],
  # As one unit, so that a step's many small functions can be inlined across files.
  override_options: ['unity=on', 'unity_size=100'],
  include_directories: includes,
  dependencies: [glib, libm],
  gnu_symbol_visibility: 'hidden',
)
if wasm
  subdir_done()
endif
shared_library('core-alone', link_whole: core, dependencies: [glib, libm])

subdir('engine/po')

# Each folder adds its sources, the libraries that they use, and the files to build into the program.
sources = []
libraries = [glib, libm]
built_in = {'lessons': lesson_files, '.': [catalogue]}
subdir('engine/base')
subdir('engine/lesson')
public_sources = sources
public_libraries = libraries
sources = []
subdir('engine/formula')
subdir('engine/check')
subdir('engine/check/reading')
subdir('output/report')
subdir('output/figure')
subdir('output/plot')
subdir('output/train')
subdir('output/stepper')
subdir('output/page')
subdir('output/homework')
subdir('apps/cli')

embed = find_program('engine/embed.sh')
embed_arguments = []
foreach folder, folder_files : built_in
  embed_arguments += ['--folder', folder, folder_files]
endforeach
built_in_files = []
foreach folder, folder_files : built_in
  built_in_files += folder_files
endforeach
resources = custom_target('built-in',
  input: built_in_files,
  output: ['built-in.c', 'built-in.h'],
  command: [embed, find_program('glib-compile-resources'), '@OUTPUT0@', embed_arguments],
)

lessons = static_library('lessons', public_sources, resources,
  include_directories: includes,
  dependencies: public_libraries,
  gnu_symbol_visibility: 'hidden',
)
libbpstep = library('bpstep',
  link_whole: [core, lessons],
  dependencies: public_libraries,
  link_args: host_machine.system() == 'darwin' ? [] : [
    '-Wl,--version-script=' + meson.current_source_dir() / 'exports.map',
  ],
  version: meson.project_version(),
  install: true,
)

# The program and the tests link this.
rest = static_library('whole', sources, include_directories: includes, dependencies: libraries)
whole = declare_dependency(
  link_with: [rest, lessons, core],
  include_directories: includes,
  dependencies: libraries,
)

# Linking every object makes two functions of one name an error.
bpstep = executable('bpstep', 'apps/cli/main.c', link_whole: rest, dependencies: whole, install: true)
subdir('apps/manual')
