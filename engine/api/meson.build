api_lib = static_library(
  'api',
  files(
    'boundary.cpp',
    'containers.cpp',
    'engines.cpp',
    'errors.cpp',
    'native_functions.cpp',
    'running.cpp',
    'thread_stack.cpp',
    'values.cpp',
  ),
  cpp_pch: '..' / pch,
  dependencies: engine_layers,
)

# Every layer in one object. With LTO this link generates the code, once for all that is made from it.
layer_libs = [frontend_lib, runtime_lib, compiler_lib, optimizer_lib, vm_lib, engine_lib, zend_lib, api_lib]
code_generation = {
  'clang': ['-flto=thin', '-fuse-ld=lld', '-O' + get_option('optimization')] + lto_arguments,
  'gcc': ['-flto=auto', '-flinker-output=nolto-rel', '-fPIC', '-fno-gnu-unique', '-ffunction-sections', '-fdata-sections'],
}
partial_link = ['-r', '-nostdlib', '-o', '@OUTPUT@', '-Wl,--whole-archive', '@INPUT@']
all_layers = custom_target(
  input: layer_libs,
  output: 'all_layers.o',
  command: [cpp.cmd_array(), get_option('b_lto') ? code_generation[cpp.get_id()] : [], partial_link],
)
whole_engine = custom_target(
  input: [all_layers, dispatch_libs[dispatch]],
  output: 'whole_engine.o',
  command: [cpp.cmd_array(), partial_link],
)
if get_option('b_lto')
  foreach kind, dispatch_lib : dispatch_libs
    engine_deps += {
      kind: declare_dependency(
        sources: all_layers,
        link_with: dispatch_lib,
        include_directories: root,
        dependencies: runtime_dependencies,
      ),
    }
  endforeach
  engine_dep = engine_deps[dispatch]
endif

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
  'libdeflate': '-ldeflate',
  'libpcre2-8': '-lpcre2-8',
  'libutf8proc': '-lutf8proc',
  'libxxhash': '-lxxhash',
  'nettle': '-lnettle',
}
library_dependencies = []
static_link_flags = []
foreach package, flag : library_needs
  library_dependencies += dependency(package)
  static_link_flags += flag
endforeach

public_headers = include_directories('../../include')
libcalf = shared_library(
  'calf',
  library_object,
  include_directories: public_headers,
  dependencies: library_dependencies,
  link_language: 'cpp',
  link_args: '-Wl,--gc-sections',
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
