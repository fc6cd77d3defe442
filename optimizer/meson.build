optimizer_lib = static_library(
  'optimizer',
  files(
    'control_flow.cpp',
    'dead_code.cpp',
    'dump.cpp',
    'frame_layout.cpp',
    'optimizer.cpp',
    'ownership.cpp',
    'verifier.cpp',
  ),
  dependencies: runtime_dep,
)
optimizer_dep = declare_dependency(link_with: optimizer_lib, dependencies: runtime_dep)
