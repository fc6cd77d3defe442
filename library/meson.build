library_dependencies = [
  dependency('libdeflate', static: true),
  dependency('libpcre2-8'),
  dependency('nettle'),
]

configure_file(
  input: 'standard/strings/list_entities.py',
  output: 'html_entities.inc',
  command: [find_program('python3'), '@INPUT@'],
  capture: true,
)

# Each is a feature in meson_options.txt and a folder, which has an add_NAME_builtins() for each extension here.
optional_extensions = {
  'bcmath': ['bcmath'],
  'ctype': ['ctype'],
  'filter': ['filter'],
  'iconv': ['iconv'],
  'mbstring': ['mbstring'],
  'pcntl': ['pcntl'],
  'posix': ['posix'],
  'tokenizer': ['tokenizer'],
  'zlib': ['zlib'],
}
optional_folders = []
enabled = []
foreach folder, extensions : optional_extensions
  if get_option(folder).allowed()
    optional_folders += 'library' / folder
    foreach name : extensions
      enabled += 'X(@0@, "@1@")'.format(name.to_lower(), name)
    endforeach
  endif
endforeach
optional_modules = {}
foreach name, package : {'bcmath': 'gmp', 'zlib': 'zlib'}
  if get_option(name).allowed()
    library_dependencies += dependency(package, static: true)
  endif
endforeach
configure_file(
  output: 'optional_extensions.h',
  configuration: {'CALF_OPTIONAL_EXTENSIONS(X)': ' '.join(enabled)},
)
