gtest = dependency('gtest', main: true)

test_sources = files(
  'arrays/arrays_test.cpp',
  'calls/calls_test.cpp',
  'classes/classes_test.cpp',
  'cli/command_line_test.cpp',
  'cli/copies_test.cpp',
  'cli/limits_test.cpp',
  'cli/profile_test.cpp',
  'compiler/compiler_test.cpp',
  'core/operations_test.cpp',
  'engine/engine_test.cpp',
  'engine/long_running_test.cpp',
  'engine/scripts_test.cpp',
  'frontend/frontend_test.cpp',
  'io/json_test.cpp',
  'io/options_test.cpp',
  'io/regex_test.cpp',
  'optimizer/analysis_test.cpp',
  'optimizer/dump_test.cpp',
  'optimizer/fault_injection_test.cpp',
  'optimizer/random_program.cpp',
  'optimizer/inlining_test.cpp',
  'optimizer/running_test.cpp',
  'optimizer/types_test.cpp',
  'repl/repl_test.cpp',
  'repl/tools_test.cpp',
  'runtime/array_versions_test.cpp',
  'runtime/key_hash_test.cpp',
  'runtime/string_views_test.cpp',
  'runtime/values_test.cpp',
  'strings/library_test.cpp',
  'strings/strings_test.cpp',
  'support/harness.cpp',
  'support/process.cpp',
  'support/terminal.cpp',
  'vm/deferred_programs_test.cpp',
  'vm/in_place_test.cpp',
  'vm/vm_test.cpp',
)

# A sanitizer's runtime must be that of the C++ compiler.
c_compiler = cpp.get_id() == 'clang' ? 'clang-' + cpp.version().split('.')[0] : 'gcc'
subdir('api')
subdir('zend')
if get_option('fuzz')
  subdir('fuzz')
endif

calf_tests = executable(
  'calf_tests',
  test_sources,
  cpp_args: [
    '-DCALF_SOURCE_ROOT="@0@"'.format(meson.project_source_root()),
    '-DCALF_PROGRAM="@0@"'.format(calf.full_path()),
  ],
  link_with: repl_lib,
  link_depends: modules,
  build_rpath: modules_folder,
  cpp_pch: '../pch/tests.h',
  dependencies: [engine_dep, gtest],
  # The tests take longer to optimize than to run.
  override_options: ['optimization=0'],
  build_by_default: false,
)
# More parts than cores, since a few tests take most of the time.
shard_count = 6
foreach shard : range(shard_count)
  test(
    'calf, part @0@'.format(shard),
    calf_tests,
    args: '--gtest_brief=1',
    env: {'CALF_INI': '', 'GTEST_TOTAL_SHARDS': shard_count.to_string(), 'GTEST_SHARD_INDEX': shard.to_string()},
    depends: calf,
    timeout: 900,
  )
endforeach
