cli_sources = files('main.cpp', 'options.cpp')
subdir('repl')
