vm_sources = files(
  'arguments.cpp',
  'code.cpp',
  'fast/out_of_line.cpp',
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
  'machine.cpp',
  'site_caches.cpp',
  'type_checking.cpp',
  'unwinder.cpp',
)

# The loop is a library of its own, so that the tests can link the other kind of dispatch too.
dispatch_libs = {}
foreach kind, arguments : {'switch': [], 'threaded': ['-DCALF_THREADED_DISPATCH']}
  dispatch_libs += {
    kind: static_library(
      'dispatch_' + kind,
      'dispatch.cpp',
      # These GCC passes would merge the jumps that threading keeps apart.
      cpp_args: arguments + cpp.get_supported_arguments('-fno-crossjumping', '-fno-gcse', '-fno-tree-slp-vectorize'),
      dependencies: runtime_dep,
      build_by_default: false,
    ),
  }
endforeach

vm_lib = static_library('vm', vm_sources, cpp_pch: pch, dependencies: runtime_dep)
vm_dep = declare_dependency(link_with: vm_lib, dependencies: runtime_dep)
