runtime_sources += files(
  'math.cpp',
)
