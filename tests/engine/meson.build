test_sources += files('engine_test.cpp', 'scripts_test.cpp')
