test_sources += files('values_test.cpp')
