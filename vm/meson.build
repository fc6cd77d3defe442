# No training run reaches most of the handlers, and a profile would have those compiled as cold code.
dispatch_arguments = cpp.get_id() != 'clang' ? [] : [
  '-fconstexpr-steps=20000000',
  '-fno-lto',
  '-ffunction-sections',
] + unprofiled + handler_inlining

# With a fuzzer's counters the handlers take minutes to optimize, and no target spends its time in them.
if get_option('fuzz')
  dispatch_arguments += '-O0'
endif

dispatch_lib = static_library('dispatch', 'dispatch' / dispatch + '.cpp', cpp_args: dispatch_arguments, dependencies: common)
