runtime_sources += files(
  'unicode.cpp',
)
