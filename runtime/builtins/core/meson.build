runtime_sources += files(
  'core.cpp',
  'throwables.cpp',
)
