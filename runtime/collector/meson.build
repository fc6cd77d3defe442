runtime_sources += files(
  'collector.cpp',
  'garbage.cpp',
  'weak_references.cpp',
)
