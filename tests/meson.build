gtest = dependency('gtest', main: true)

test_sources = files('support/harness.cpp', 'support/process.cpp', 'support/terminal.cpp')
foreach area : ['frontend', 'compiler', 'optimizer', 'vm', 'engine', 'cli', 'runtime', 'core', 'classes', 'calls', 'arrays', 'strings', 'io', 'repl']
  subdir(area)
endforeach

# A sanitizer's runtime must be that of the C++ compiler.
c_compiler = cpp.get_id() == 'clang' ? 'clang-' + cpp.version().split('.')[0] : 'gcc'
subdir('api')
subdir('zend')
if get_option('fuzz')
  subdir('fuzz')
endif

# The script tests also run on the switch.
other_calf = calf
if dispatch != 'switch'
  other_calf = executable(
    'calf-switch',
    objects: calf.extract_objects(cli_sources),
    dependencies: engine_deps['switch'],
    build_by_default: false,
  )
endif

calf_tests = executable(
  'calf_tests',
  test_sources,
  cpp_args: [
    '-DCALF_SOURCE_ROOT="@0@"'.format(meson.project_source_root()),
    '-DCALF_PROGRAM="@0@"'.format(calf.full_path()),
    '-DCALF_OTHER_PROGRAM="@0@"'.format(other_calf.full_path()),
  ],
  dependencies: [engine_dep, gtest],
  # The tests take longer to optimize than to run.
  override_options: ['optimization=0'],
  build_by_default: false,
)
foreach shard : ['0', '1']
  test(
    'calf, part ' + shard,
    calf_tests,
    args: '--gtest_brief=1',
    env: {'GTEST_TOTAL_SHARDS': '2', 'GTEST_SHARD_INDEX': shard},
    depends: [calf, other_calf],
    timeout: 900,
  )
endforeach
