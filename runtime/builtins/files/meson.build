runtime_sources += files(
  'files.cpp',
)
