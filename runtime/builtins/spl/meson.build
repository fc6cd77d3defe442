runtime_sources += files(
  'spl.cpp',
)
