test_sources += files('in_place_test.cpp', 'vm_test.cpp')
