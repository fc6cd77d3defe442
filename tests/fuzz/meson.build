executable('calf_fuzz', 'fuzzer.cpp', dependencies: engine_dep, link_args: '-fsanitize=fuzzer')
