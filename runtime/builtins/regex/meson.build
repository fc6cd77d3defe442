runtime_sources += files(
  'captures.cpp',
  'first_bytes.cpp',
  'linear_matcher.cpp',
  'pattern.cpp',
  'pattern_syntax.cpp',
  're2_program.cpp',
  'regex.cpp',
  'replacing.cpp',
  'search.cpp',
  'translator.cpp',
)

# Only the headers: see re2_program.h.
re2 = dependency('re2')
runtime_dependencies += re2.partial_dependency(compile_args: true, includes: true)
configure_file(
  input: ['list_re2_symbols.py', re2.get_variable('libdir') / 'libre2.so'],
  output: 're2_symbols.inc',
  command: [find_program('python3'), '@INPUT@'],
  capture: true,
)
