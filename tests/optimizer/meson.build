test_sources += files(
  'analysis_test.cpp',
  'dump_test.cpp',
  'fault_injection_test.cpp',
  'random_program.cpp',
  'running_test.cpp',
  'types_test.cpp',
)
