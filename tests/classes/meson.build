test_sources += files('classes_test.cpp')
