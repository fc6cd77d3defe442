test_sources += files('strings_test.cpp')
