optimizer_lib = static_library(
  'optimizer',
  files(
    'call_binding.cpp',
    'callees.cpp',
    'control_flow.cpp',
    'copies.cpp',
    'dead_code.cpp',
    'dominators.cpp',
    'dump.cpp',
    'frame_layout.cpp',
    'jumps.cpp',
    'moves.cpp',
    'optimizer.cpp',
    'ownership.cpp',
    'ssa.cpp',
    'type_inference.cpp',
    'type_rules.cpp',
    'verifier.cpp',
  ),
  cpp_pch: pch,
  dependencies: runtime_dep,
)
optimizer_dep = declare_dependency(link_with: optimizer_lib, dependencies: runtime_dep)
