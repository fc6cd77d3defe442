runtime_sources += files(
  'frame.cpp',
  'function.cpp',
  'function_table.cpp',
  'interrupts.cpp',
  'symbol_table.cpp',
  'time_limits.cpp',
)
