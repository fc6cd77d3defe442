#include "library/standard/files/files.h"

#include "library/library.h"

namespace calf {

void add_files_builtins(Library& library) {
    files::add_stream_builtins(library);
    files::add_stream_option_builtins(library);
    files::add_selecting_builtins(library);
    files::add_socket_builtins(library);
    files::add_context_builtins(library);
    files::add_whole_file_builtins(library);
    files::add_status_builtins(library);
    files::add_metadata_builtins(library);
    files::add_file_system_builtins(library);
    files::add_directory_builtins(library);
    files::add_wildcard_builtins(library);
    files::add_wrapper_builtins(library);
    files::add_filter_builtins(library);
    files::add_user_filter_builtins(library);
    files::serve_includes();
}

} // namespace calf
