project(
  'calf',
  'cpp',
  version: '0.2.0',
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

# Tables of designated initializers leave most fields at their defaults.
add_project_arguments('-Wno-missing-field-initializers', language: 'cpp')
add_project_arguments('-DCALF_VERSION="@0@"'.format(meson.project_version()), language: 'cpp')

# One set of objects serves the command and the libraries, and with these it costs the command next to nothing.
add_project_arguments(
  ['-fvisibility=hidden', '-fvisibility-inlines-hidden', '-ftls-model=initial-exec'],
  cpp.get_id() == 'gcc' ? '-fno-gnu-unique' : [],
  language: 'cpp',
)

# Only the headers: see runtime/support/fmt_definitions.cpp.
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

# Each room of runtime/ may include only from those before it.
rooms = [
  'support',
  'values',
  'errors',
  'limits',
  'settings',
  'bytecode',
  'model',
  'traces',
  'operations',
  'output',
  'binding',
  'collector',
  'classes',
  'calls',
  'diagnostics',
  'loading',
  'lifecycle',
]
custom_target(
  'layers',
  output: 'layers.stamp',
  command: [find_program('tools/check-layers'), rooms],
  capture: true,
  build_always_stale: true,
  build_by_default: true,
)

subdir('library')
subdir('modules')

# The sources of each folder are compiled as one file, so a new file needs no entry here. A new folder does.
folders = {
  'frontend': ['frontend'],
  'runtime': [],
  'compiler': ['compiler'],
  'optimizer': ['optimizer'],
  'vm': ['vm', 'vm/fast', 'vm/fibers', 'vm/general', 'vm/generators', 'vm/variants'],
  'library': [
    'library',
    'library/core',
    'library/date',
    'library/hash',
    'library/json',
    'library/pcre',
    'library/random',
    'library/reflection',
    'library/spl',
    'library/spl/files',
    'library/spl/iterators',
    'library/standard/arrays',
    'library/standard/files',
    'library/standard/files/filters',
    'library/standard/files/wrappers',
    'library/standard/ini',
    'library/standard/math',
    'library/standard/output',
    'library/standard/process',
    'library/standard/strings',
    'library/standard/variables',
    'library/text',
  ] + optional_folders,
  'engine': ['engine', 'engine/command', 'engine/copies', 'engine/profile'],
  'api': ['embed/api'],
  'zend': ['embed/zend'],
  'repl': ['repl', 'repl/session', 'repl/terminal'],
  'cli': ['cli'],
}
foreach room : rooms
  # It has only headers.
  if room != 'errors'
    folders += {'runtime': folders['runtime'] + ['runtime' / room]}
  endif
endforeach

join_sources = find_program('tools/join-sources')
sources = {}
foreach layer, list : folders
  joined = []
  foreach folder : list
    name = 'joined_' + folder.underscorify()
    joined += custom_target(
      output: name + '.cpp',
      depfile: name + '.d',
      command: [join_sources, folder, '@OUTPUT@', '@DEPFILE@'],
    )
  endforeach
  sources += {layer: joined}
endforeach

# Two small functions, which are not worth a shared library's start-up time.
context_switch = cpp.find_library('boost_context', static: true, has_headers: 'boost/context/detail/fcontext.hpp')

common = declare_dependency(
  include_directories: root,
  dependencies: [fmt, allocator, context_switch, dependency('libutf8proc'), dependency('libxxhash')]
  + library_dependencies + module_headers,
)

precompiled = {'runtime': 'pch/standard.h', 'vm': 'pch/runtime.h', 'library': 'pch/runtime.h'}
layers = []
foreach layer : ['engine', 'library', 'vm', 'optimizer', 'compiler', 'runtime', 'frontend']
  layers += static_library(layer, sources[layer], cpp_pch: precompiled.get(layer, []), dependencies: common)
endforeach
subdir('vm')
subdir('embed/zend')
subdir('embed/api')

repl_lib = static_library('repl', sources['repl'], dependencies: common)
calf = executable(
  'calf',
  sources['cli'],
  cpp_args: '-DCALF_LIBRARY_FOLDER="@0@"'.format(get_option('libdir')),
  link_with: repl_lib,
  link_depends: modules,
  dependencies: engine_dep,
  # Binding the shared C++ libraries would be most of the start-up time.
  link_args: zend_link_args + (get_option('b_sanitize') == 'none' ? ['-static-libstdc++', '-static-libgcc'] + trimming : []),
  install: true,
)
install_man('docs/calf.1')

if get_option('tests')
  subdir('tests')
endif
subdir('bench')
