engine_sources += files('command.cpp', 'error_hints.cpp', 'excerpt.cpp', 'ini_values.cpp', 'near_names.cpp')
