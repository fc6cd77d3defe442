test(
  'extensions',
  find_program('check-extensions'),
  args: [meson.project_build_root(), c_compiler, sanitizers, casts_functions],
  depends: [calf, libcalf, libcalf_static],
  suite: 'installed',
  timeout: 900,
)
