cli_sources = files('allocation.cpp', 'main.cpp', 'messages.cpp', 'options.cpp', 'run.cpp', 'script.cpp')
subdir('repl')
install_man('../docs/calf.1')
