project(
  'calf',
  'cpp',
  version: '0.1.0',
  license: 'MIT',
  meson_version: '>=1.0',
  default_options: [
    'cpp_std=c++20',
    'debug=false',
    'optimization=2',
    'b_ndebug=true',
    'warning_level=2',
    'werror=true',
  ],
)

cpp = meson.get_compiler('cpp')
root = include_directories('.')
pch = '../pch/standard.h'

# Tables of designated initializers leave most fields at their defaults.
add_project_arguments('-Wno-missing-field-initializers', language: 'cpp')
add_project_arguments('-DCALF_VERSION="@0@"'.format(meson.project_version()), language: 'cpp')

# One set of objects serves the command and the libraries, and with these it costs the command next to nothing.
add_project_arguments(
  ['-fvisibility=hidden', '-fvisibility-inlines-hidden', '-ftls-model=initial-exec'],
  cpp.get_id() == 'gcc' ? '-fno-gnu-unique' : [],
  language: 'cpp',
)

# Only the headers: see runtime/values/fmt_definitions.cpp.
fmt = dependency('fmt').partial_dependency(compile_args: true, includes: true)

if get_option('b_sanitize') == 'none'
  # Debian ships mimalloc with no .pc file.
  allocator = cpp.find_library('mimalloc', has_headers: 'mimalloc.h')
else
  allocator = declare_dependency()
  add_project_arguments('-DCALF_SYSTEM_ALLOCATOR', language: 'cpp')
endif

subdir('tuning')

dispatch = get_option('dispatch')
if dispatch == 'auto'
  dispatch = cpp.get_id() == 'clang' and cpp.version().version_compare('>=19') ? 'threaded' : 'switch'
endif

subdir('frontend')
subdir('runtime')
subdir('compiler')
subdir('optimizer')
subdir('vm')
subdir('engine')
subdir('engine/api')
subdir('cli')

custom_target(
  'layers',
  output: 'layers.stamp',
  command: find_program('tools/check-layers'),
  capture: true,
  build_always_stale: true,
  build_by_default: true,
)

calf = executable(
  'calf',
  cli_sources,
  dependencies: engine_dep,
  # Binding the shared C++ libraries would be most of the start-up time.
  link_args: zend_link_args + (get_option('b_sanitize') == 'none' ? ['-static-libstdc++', '-static-libgcc'] + trimming : []),
  install: true,
)

if get_option('tests')
  subdir('tests')
  subdir('bench')
endif
