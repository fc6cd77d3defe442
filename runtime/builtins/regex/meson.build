runtime_sources += files(
  'captures.cpp',
  'first_bytes.cpp',
  'linear_matcher.cpp',
  'pattern.cpp',
  'pattern_syntax.cpp',
  'regex.cpp',
  'replacing.cpp',
  'search.cpp',
  'translator.cpp',
)
