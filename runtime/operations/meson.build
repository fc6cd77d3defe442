runtime_sources += files(
  'comparison.cpp',
  'conversions.cpp',
  'number_text.cpp',
  'operators.cpp',
)
