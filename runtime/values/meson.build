runtime_sources += files(
  'array.cpp',
  'array_cursor.cpp',
  'array_storage.cpp',
  'ascii.cpp',
  'heap.cpp',
  'object.cpp',
  'string.cpp',
  'fmt_definitions.cpp',
  'value.cpp',
)
