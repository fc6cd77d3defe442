test_sources += files('frontend_test.cpp')
