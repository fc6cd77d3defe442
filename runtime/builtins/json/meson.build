runtime_sources += files(
  'decoder.cpp',
  'encoder.cpp',
  'json.cpp',
  'strings.cpp',
)
