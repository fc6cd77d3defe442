executable(
  'calf_fuzz',
  ['fuzzer.cpp', 'source_mutator.cpp'],
  dependencies: engine_dep,
  link_args: '-fsanitize=fuzzer',
  link_depends: modules,
  build_rpath: modules_folder,
)
