test_sources += files('scripts_test.cpp')
