runtime_sources += files(
  'classes.cpp',
  'internal_iterator.cpp',
  'language_classes.cpp',
)
