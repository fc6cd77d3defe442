calf_bench = executable(
  'calf_bench',
  'in_place.cpp',
  cpp_args: unprofiled,
  dependencies: [engine_dep, dependency('benchmark')],
  build_by_default: false,
)
benchmark('in place', calf_bench, timeout: 600, verbose: true)
