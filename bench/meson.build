google_benchmark = dependency('benchmark', required: get_option('tests'), disabler: true)
calf_bench = executable(
  'calf_bench',
  'in_place.cpp',
  cpp_args: unprofiled,
  dependencies: [engine_dep, google_benchmark],
  build_by_default: false,
)
