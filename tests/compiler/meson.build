test_sources += files('compiler_test.cpp')
