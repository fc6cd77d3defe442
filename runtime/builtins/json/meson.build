runtime_sources += files(
  'json.cpp',
)
