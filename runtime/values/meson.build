runtime_sources += files(
  'array.cpp',
  'array_cursor.cpp',
  'array_storage.cpp',
  'ascii.cpp',
  'hash_index.cpp',
  'heap.cpp',
  'object.cpp',
  'small_vector.cpp',
  'string.cpp',
  'fmt_definitions.cpp',
  'value.cpp',
)
