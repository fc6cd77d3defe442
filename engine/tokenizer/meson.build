engine_sources += files('tokenizer.cpp')
