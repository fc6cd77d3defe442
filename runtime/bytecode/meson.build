runtime_sources += files(
  'type_declaration.cpp',
  'value_type.cpp',
)
