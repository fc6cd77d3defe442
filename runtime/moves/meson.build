runtime_sources += files(
  'copy_log.cpp',
  'copy_reasons.cpp',
  'hand_over.cpp',
  'keeping.cpp',
  'liveness.cpp',
  'observers.cpp',
  'overwrites.cpp',
  'reuse.cpp',
  'safety_net.cpp',
)
