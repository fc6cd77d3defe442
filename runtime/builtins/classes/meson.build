runtime_sources += files(
  'autoload_functions.cpp',
  'classes.cpp',
  'internal_iterator.cpp',
  'introspection.cpp',
  'iterator_functions.cpp',
  'language_classes.cpp',
)
