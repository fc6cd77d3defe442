runtime_sources += files(
  'lifetime.cpp',
)
