# See module.h. Debian ships cctz with no .pc file.
module_libraries = {
  'editor': [dependency('libedit')],
  'passwords': [dependency('libargon2'), dependency('libxcrypt')],
  'regex': [dependency('re2')],
  'zones': [cpp.find_library('cctz', has_headers: 'cctz/time_zone.h')],
}
foreach name, package : optional_modules
  module_libraries += {name: [dependency(package, include_type: 'system')]}
endforeach

modules = []
module_headers = []
foreach name, libraries : module_libraries
  modules += shared_module(
    'calf-@0@-@1@'.format(name, meson.project_version()),
    name + '.cpp',
    include_directories: root,
    implicit_include_directories: false, # Our magic.h would hide the library's.
    dependencies: libraries,
    cpp_args: unprofiled,
    link_args: unprofiled,
    install: true,
  )
  foreach library : libraries
    module_headers += library.partial_dependency(compile_args: true, includes: true)
  endforeach
endforeach

# Where the programs in the build folder look for them. The command does without: see cli/main.cpp.
modules_folder = meson.current_build_dir()
