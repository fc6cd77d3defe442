runtime_sources += files(
  'callable.cpp',
  'callable_values.cpp',
  'closure.cpp',
  'methods.cpp',
)
