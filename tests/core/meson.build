test_sources += files('operations_test.cpp')
