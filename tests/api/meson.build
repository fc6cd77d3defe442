# These see only calf.h and the shared library.
api_tests = executable(
  'calf_api_tests',
  files('api_test.cpp', 'process_test.cpp', 'threads_test.cpp'),
  include_directories: [root, public_headers],
  link_with: libcalf,
  build_rpath: modules_folder, # A sanitizer's dlopen() searches as the program does, not as the library.
  dependencies: gtest,
  override_options: ['optimization=0'],
  build_by_default: false,
)
test('api', api_tests, args: '--gtest_brief=1', timeout: 900)

sanitizers = get_option('b_sanitize') == 'none' ? [] : ['-fsanitize=' + get_option('b_sanitize')]
if sanitizers != [] and cpp.get_id() == 'clang'
  # The hosts are C, and the library is not.
  sanitizers += ['-fsanitize-link-c++-runtime', '-lstdc++', '-Wno-unused-command-line-argument']
endif
test(
  'package',
  find_program('check-package'),
  args: [meson.project_build_root(), c_compiler, sanitizers],
  depends: [libcalf, libcalf_static],
  suite: 'installed',
  timeout: 900,
)
