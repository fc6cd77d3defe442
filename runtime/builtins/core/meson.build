runtime_sources += files(
  'assertions.cpp',
  'caller_functions.cpp',
  'configuration.cpp',
  'constant_functions.cpp',
  'core.cpp',
  'error_functions.cpp',
  'throwables.cpp',
  'versions.cpp',
)
