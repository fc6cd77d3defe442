runtime_sources += files(
  'variables.cpp',
)
