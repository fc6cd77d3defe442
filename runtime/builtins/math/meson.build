runtime_sources += files(
  'bases.cpp',
  'math.cpp',
  'random.cpp',
  'rounding.cpp',
)
