runtime_sources += files(
  'hash.cpp',
)
