vm_sources = files(
  'arguments.cpp',
  'bound_calls.cpp',
  'code.cpp',
  'fast/containers.cpp',
  'fast/operators.cpp',
  'fast/ownership.cpp',
  'fast/strings.cpp',
  'frameless.cpp',
  'frames.cpp',
  'general/array_literals.cpp',
  'general/calls.cpp',
  'general/control.cpp',
  'general/declarations.cpp',
  'general/element_reads.cpp',
  'general/element_writes.cpp',
  'general/general.cpp',
  'general/loops.cpp',
  'general/operators.cpp',
  'general/parameters.cpp',
  'general/properties.cpp',
  'general/sends.cpp',
  'general/step.cpp',
  'general/string_offsets.cpp',
  'general/updates.cpp',
  'general/variables.cpp',
  'general/yields.cpp',
  'generators/delegation.cpp',
  'generators/generator.cpp',
  'generators/generator_class.cpp',
  'inline_bodies.cpp',
  'machine.cpp',
  'quiet_release.cpp',
  'site_caches.cpp',
  'type_checking.cpp',
  'unwinder.cpp',
  'variants/selection.cpp',
)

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

# Each kind of dispatch is a library of its own, so that the tests can link the switch beside the threaded one.
dispatch_libs = {}
foreach kind : dispatch == 'threaded' ? ['threaded', 'switch'] : ['switch']
  dispatch_libs += {
    kind: static_library(
      'dispatch_' + kind,
      'dispatch' / kind + '.cpp',
      cpp_args: dispatch_arguments,
      dependencies: runtime_dep,
      build_by_default: false,
    ),
  }
endforeach

vm_lib = static_library('vm', vm_sources, cpp_pch: pch, dependencies: runtime_dep)
vm_dep = declare_dependency(link_with: vm_lib, dependencies: runtime_dep)
