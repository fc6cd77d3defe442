frontend_lib = static_library(
  'frontend',
  files(
    'lexer.cpp',
    'lexer_strings.cpp',
    'literals.cpp',
    'parse_classes.cpp',
    'parse_functions.cpp',
    'parse_namespaces.cpp',
    'parse_operators.cpp',
    'parse_primaries.cpp',
    'parse_statements.cpp',
    'parse_strings.cpp',
    'parse_variables.cpp',
    'parser.cpp',
    'print_expressions.cpp',
    'print_statements.cpp',
    'token.cpp',
    'token_stream.cpp',
  ),
  cpp_pch: pch,
  include_directories: root,
  dependencies: fmt,
)

frontend_dep = declare_dependency(link_with: frontend_lib, include_directories: root, dependencies: fmt)
