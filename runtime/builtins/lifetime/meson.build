runtime_sources += files(
  'lifetime.cpp',
  'weak_map.cpp',
  'weak_reference.cpp',
)
