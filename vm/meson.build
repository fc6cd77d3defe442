vm_sources = files(
  'arguments.cpp',
  'bound_calls.cpp',
  'code.cpp',
  'fast/out_of_line.cpp',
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
  'site_caches.cpp',
  'type_checking.cpp',
  'unwinder.cpp',
)

# Left alone, GCC takes each of several hundred handlers for cold code, and merges their jumps.
dispatch_tuning = cpp.get_id() != 'gcc' ? [] : [
  '-fno-crossjumping',
  '-fno-gcse',
  '-fno-tree-tail-merge',
  '-fno-tree-slp-vectorize',
  '-fno-reorder-blocks-and-partition',
  '--param=hot-bb-frequency-fraction=1000000',
  '--param=max-goto-duplication-insns=100',
]

# The loop is a library of its own, so that the tests can link the other kind of dispatch too.
dispatch_libs = {}
foreach kind, arguments : {'switch': [], 'threaded': ['-DCALF_THREADED_DISPATCH']}
  dispatch_libs += {
    kind: static_library(
      'dispatch_' + kind,
      'dispatch.cpp',
      cpp_args: arguments + dispatch_tuning,
      dependencies: runtime_dep,
      build_by_default: false,
    ),
  }
endforeach

vm_lib = static_library('vm', vm_sources, cpp_pch: pch, dependencies: runtime_dep)
vm_dep = declare_dependency(link_with: vm_lib, dependencies: runtime_dep)
