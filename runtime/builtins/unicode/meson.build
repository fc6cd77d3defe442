runtime_sources += files(
  'characters.cpp',
  'converting.cpp',
  'encoding.cpp',
  'letter_case.cpp',
  'searching.cpp',
  'unicode.cpp',
  'utf8.cpp',
)
