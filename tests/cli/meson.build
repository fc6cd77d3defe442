test_sources += files('command_line_test.cpp', 'limits_test.cpp')
