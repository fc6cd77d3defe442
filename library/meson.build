re2 = dependency('re2')
library_dependencies = [
  re2.partial_dependency(compile_args: true, includes: true), # Only the headers: see pcre/re2_program.h.
  dependency('libargon2', static: true),
  dependency('libxcrypt', static: true),
  dependency('libdeflate', static: true),
  dependency('libpcre2-8'),
  dependency('nettle'),
]

configure_file(
  input: ['list_symbols.py', re2.get_variable('libdir') / 'libre2.so'],
  output: 're2_symbols.inc',
  command: [find_program('python3'), '@INPUT@'],
  capture: true,
)
# Debian ships cctz with no .pc file, in the same folder. See date/zone_rules.h for why it is not linked.
configure_file(
  input: ['list_symbols.py', re2.get_variable('libdir') / 'libcctz.so'],
  output: 'cctz_symbols.inc',
  command: [find_program('python3'), '@INPUT@'],
  capture: true,
)
configure_file(
  input: 'standard/strings/list_entities.py',
  output: 'html_entities.inc',
  command: [find_program('python3'), '@INPUT@'],
  capture: true,
)

# Each is a folder, a feature in meson_options.txt, and a function add_NAME_builtins().
optional_extensions = [
  'bcmath',
  'ctype',
  'filter',
  'iconv',
  'mbstring',
  'pcntl',
  'posix',
  'tokenizer',
  'zlib',
]
optional_folders = []
enabled = []
foreach name : optional_extensions
  if get_option(name).allowed()
    optional_folders += 'library' / name
    enabled += 'X(@0@)'.format(name)
  endif
endforeach
foreach name, package : {'bcmath': 'gmp', 'zlib': 'zlib'}
  if get_option(name).allowed()
    library_dependencies += dependency(package, static: true)
  endif
endforeach
configure_file(
  output: 'optional_extensions.h',
  configuration: {'CALF_OPTIONAL_EXTENSIONS(X)': ' '.join(enabled)},
)
