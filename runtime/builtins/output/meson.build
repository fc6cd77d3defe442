runtime_sources += files(
  'output.cpp',
)
