test_sources += files(
  'json_test.cpp',
  'options_test.cpp',
  'regex_test.cpp',
)
