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
  'dom': ['dom'],
  'fileinfo': ['fileinfo'],
  'filter': ['filter'],
  'iconv': ['iconv'],
  'libxml': ['libxml'],
  'mbstring': ['mbstring'],
  'openssl': ['openssl'],
  'pcntl': ['pcntl'],
  'pdo': ['PDO', 'pdo_sqlite'],
  'phar': ['Phar'],
  'posix': ['posix'],
  'simplexml': ['SimpleXML'],
  'tokenizer': ['tokenizer'],
  'unicode': ['unicode'],
  'xml': ['xml'],
  'xmlwriter': ['xmlwriter'],
  'zlib': ['zlib'],
}
needed_features = {'dom': 'libxml', 'phar': 'zlib', 'simplexml': 'libxml', 'xml': 'libxml', 'xmlwriter': 'libxml'}
optional_folders = []
enabled = []
foreach folder, extensions : optional_extensions
  needed = needed_features.get(folder, folder)
  if get_option(folder).require(get_option(needed).allowed(), error_message: 'It needs ' + needed).allowed()
    optional_folders += 'library' / folder
    foreach name : extensions
      enabled += 'X(@0@, "@1@")'.format(name.to_lower(), name)
    endforeach
  endif
endforeach
optional_modules = {}
modules_of_features = {
  'fileinfo': {'magic': 'libmagic'},
  'libxml': {'xml': 'libxml-2.0'},
  'openssl': {'crypto': 'libcrypto'},
  'pdo': {'sqlite': 'sqlite3'},
}
foreach feature, module : modules_of_features
  if get_option(feature).allowed()
    optional_modules += module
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
