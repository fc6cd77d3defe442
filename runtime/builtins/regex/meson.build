runtime_sources += files(
  'regex.cpp',
)
