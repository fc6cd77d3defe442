#pragma once

#include <cstdint>
#include <string_view>

#include "library/standard/files/arguments.h"

namespace calf::files {

// Opens a file or a php:// stream as fopen() does. Null, after PHP's warning, on failure.
Ref<Stream> open_stream(Path path, std::string_view mode, bool use_include_path = false);

// As tmpfile().
Ref<Stream> open_scratch_stream();

// STDIN, STDOUT or STDERR.
Ref<Stream> make_standard_stream(int descriptor);

// Scripts can see resource numbers, and PHP uses some up unseen: one for each directory that it lists, and
// one for its default stream context, which the first function that takes a context makes.
int64_t take_resource_id();
void note_context_use();

} // namespace calf::files
