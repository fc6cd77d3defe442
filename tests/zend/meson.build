test(
  'extensions',
  find_program('check-extensions'),
  args: [meson.project_build_root(), cpp.get_id(), sanitizers],
  depends: [calf, libcalf, libcalf_static],
  timeout: 300,
)
