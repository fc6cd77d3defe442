api_lib = static_library('api', sources['api'], dependencies: common)

# Every layer in one object. With LTO this link generates the code, once for all that is made from it.
code_generation = {
  'clang': ['-flto=thin', '-fuse-ld=lld', '-O' + get_option('optimization')] + lto_arguments,
  'gcc': ['-flto=auto', '-flinker-output=nolto-rel', '-fPIC', '-fno-gnu-unique', '-ffunction-sections', '-fdata-sections'],
}
partial_link = ['-r', '-nostdlib', '-o', '@OUTPUT@', '-Wl,--whole-archive', '@INPUT@']
all_layers = custom_target(
  input: layers + [zend_lib, api_lib],
  output: 'all_layers.o',
  command: [cpp.cmd_array(), get_option('b_lto') ? code_generation[cpp.get_id()] : [], partial_link],
)
engine_dep = declare_dependency(sources: all_layers, link_whole: dispatch_lib, dependencies: common)

whole_engine = custom_target(
  input: [all_layers, dispatch_lib],
  output: 'whole_engine.o',
  command: [cpp.cmd_array(), partial_link],
)

# The same with only calf_* global. Section groups go too, or the linker would swap our copy of a template for
# the host's, which our local symbols cannot reach.
library_object = custom_target(
  input: whole_engine,
  output: 'calf.o',
  command: [
    find_program('objcopy'),
    ['--wildcard', '--keep-global-symbol=calf_*', '--remove-section=.group'],
    '--remove-section=.llvm*', # Hints to the linker, which objcopy does not keep intact.
    ['@INPUT@', '@OUTPUT@'],
  ],
)

# Not mimalloc, which would become the host's malloc too.
library_needs = {
  'gmp': '-lgmp',
  'libdeflate': '-ldeflate',
  'libpcre2-8': '-lpcre2-8',
  'libutf8proc': '-lutf8proc',
  'libxxhash': '-lxxhash',
  'nettle': '-lnettle',
  'zlib': '-lz',
}
shared_dependencies = [context_switch]
static_link_flags = ['-lboost_context']
foreach package, flag : library_needs
  shared_dependencies += dependency(package)
  static_link_flags += flag
endforeach

public_headers = include_directories('../../include')
libcalf = shared_library(
  'calf',
  library_object,
  include_directories: public_headers,
  dependencies: shared_dependencies,
  link_language: 'cpp',
  link_args: ['-Wl,--gc-sections', '-Wl,--exclude-libs,ALL'], # Boost's symbols are not ours to export.
  link_depends: modules,
  build_rpath: modules_folder,
  install_rpath: '$ORIGIN', # The modules lie beside it.
  soversion: 0,
  install: true,
)
libcalf_static = static_library('calf', library_object, link_language: 'cpp', install: true)
install_headers('../../include/calf.h')

import('pkgconfig').generate(
  libcalf,
  description: 'An embeddable PHP interpreter',
  # As flags, since packages would have to be installed even by those who link the shared library.
  libraries_private: static_link_flags + ['-lstdc++', '-lm', '-pthread', '-Wl,--export-dynamic-symbol=calf_zend_*'],
)
