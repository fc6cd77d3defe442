runtime_sources += files(
  'type_declaration.cpp',
)
