runtime_sources += files(
  'frame.cpp',
  'function.cpp',
  'function_table.cpp',
  'symbol_table.cpp',
)
