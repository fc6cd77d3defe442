cli_sources += files('repl.cpp')
