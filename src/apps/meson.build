app_includes = [public, include_directories('.')]

libbpstep = library('bpstep',
  link_whole: [disk, output_archives],
  dependencies: output_libraries,
  link_args: host_machine.system() == 'darwin' ? [] : [
    '-Wl,--version-script=' + meson.current_source_dir() / 'exports.map',
  ],
  version: meson.project_version(),
  install: true,
)

sources = []
libraries = [glib]
subdir('files')
subdir('terminal')
subdir('cli')
cli = static_library('cli', sources, include_directories: app_includes, dependencies: libraries)
main = files('cli/main.c')

# Linked with the shared library, the commands can reach nothing but the public API.
commands = declare_dependency(link_with: [cli, libbpstep], include_directories: app_includes,
  dependencies: libraries)
executable('public-only', main, dependencies: commands)
subdir('manual')

# The program itself needs no other file.
program = declare_dependency(link_with: [cli, disk, output_archives],
  include_directories: app_includes, dependencies: [libraries, output_libraries])
