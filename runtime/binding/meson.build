runtime_sources += files(
  'arguments.cpp',
  'library.cpp',
  'signature.cpp',
)
