#pragma once

#include <cstdint>
#include <string_view>

#include "library/standard/files/arguments.h"

namespace calf::files {

// Opens a file or a URL as fopen() does. Null, after PHP's warning, on failure.
Ref<Stream> open_stream(Path path, std::string_view mode, bool use_include_path = false,
                        Context context = {});
// The same for a wrapper that opens another URL. It warns only if the options hold kReportErrors.
Ref<Stream> open_stream(OpenRequest& request);

// As opendir(), glob:// included. Null, after PHP's warning, on failure, and errno tells why.
Ref<Stream> open_directory(Path path, Context context = {});

// As copy().
bool copy_file(Path from, Path to, Context context = {});

// As tmpfile().
Ref<Stream> open_scratch_stream();

// STDIN, STDOUT or STDERR.
Ref<Stream> make_standard_stream(int descriptor);

} // namespace calf::files
