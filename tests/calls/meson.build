test_sources += files('calls_test.cpp')
