test_sources += files('vm_test.cpp')
