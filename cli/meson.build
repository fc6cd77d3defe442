cli_sources = files('main.cpp', 'messages.cpp', 'options.cpp', 'run.cpp', 'script.cpp')
subdir('repl')
