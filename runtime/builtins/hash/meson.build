runtime_sources += files(
  'algorithms.cpp',
  'digests.cpp',
  'hash.cpp',
)
runtime_dependencies += dependency('libdeflate', static: true)
