runtime_sources += files(
  'algorithms.cpp',
  'hash.cpp',
)
runtime_dependencies += dependency('zlib')
