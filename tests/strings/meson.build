test_sources += files('library_test.cpp', 'strings_test.cpp')
