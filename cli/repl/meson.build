cli_sources += files(
  'choices.cpp',
  'entry_reader.cpp',
  'history_file.cpp',
  'keyboard.cpp',
  'line_editor.cpp',
  'line_source.cpp',
  'repl.cpp',
)
