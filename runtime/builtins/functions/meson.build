runtime_sources += files(
  'functions.cpp',
)
