runtime_sources += files(
  'strings.cpp',
)
