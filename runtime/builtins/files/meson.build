runtime_sources += files(
  'devices.cpp',
  'directories.cpp',
  'file_system.cpp',
  'files.cpp',
  'opening.cpp',
  'stream.cpp',
  'stream_functions.cpp',
  'whole_files.cpp',
)
