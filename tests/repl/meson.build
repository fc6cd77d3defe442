test_sources += files('repl_test.cpp')
