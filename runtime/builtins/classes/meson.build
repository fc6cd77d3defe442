runtime_sources += files(
  'classes.cpp',
)
