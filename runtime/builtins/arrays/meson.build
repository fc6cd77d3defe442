runtime_sources += files(
  'arrays.cpp',
)
