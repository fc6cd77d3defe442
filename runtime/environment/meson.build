runtime_sources += files(
  'callbacks.cpp',
  'constants.cpp',
  'error_display.cpp',
  'errors.cpp',
  'includes.cpp',
  'output.cpp',
  'output_buffers.cpp',
  'quantity.cpp',
  'settings.cpp',
  'shutdown.cpp',
  'trace_text.cpp',
  'traces.cpp',
)
