runtime_sources = files('runtime.cpp')
runtime_dependencies = [
  fmt,
  allocator,
  dependency('libpcre2-8'),
  dependency('libutf8proc'),
  dependency('libxxhash'),
  dependency('nettle'),
]

subdir('binding')
subdir('builtins')
subdir('bytecode')
subdir('calls')
subdir('classes')
subdir('collector')
subdir('environment')
subdir('execution')
subdir('moves')
subdir('operations')
subdir('values')

runtime_lib = static_library(
  'runtime',
  runtime_sources,
  cpp_pch: pch,
  include_directories: root,
  dependencies: runtime_dependencies,
)
runtime_dep = declare_dependency(link_with: runtime_lib, include_directories: root, dependencies: runtime_dependencies)
