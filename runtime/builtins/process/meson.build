runtime_sources += files(
  'calendar.cpp',
  'clocks.cpp',
  'dates.cpp',
  'options.cpp',
  'process.cpp',
)
