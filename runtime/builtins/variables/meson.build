runtime_sources += files(
  'incomplete_class.cpp',
  'print_r.cpp',
  'serialization.cpp',
  'serialized_text.cpp',
  'serializer.cpp',
  'types.cpp',
  'unserialized_objects.cpp',
  'unserializer.cpp',
  'var_dump.cpp',
  'var_export.cpp',
  'variables.cpp',
)
