#include "library/standard/files/files.h"

#include "library/library.h"

namespace calf {

void add_files_builtins(Library& library) {
    files::add_stream_builtins(library);
    files::add_whole_file_builtins(library);
    files::add_file_system_builtins(library);
    files::add_directory_builtins(library);
}

} // namespace calf
