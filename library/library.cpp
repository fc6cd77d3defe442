#include "library/library.h"

#include "runtime/binding/library.h"

namespace calf {
namespace {

struct LibraryFolder {
    std::string_view extension;
    void (*add)(Library& library);
};

constexpr LibraryFolder kLibraryFolders[] = {
    {"Core", add_core_builtins},
    {"standard", add_arrays_builtins},
    {"SPL", add_spl_builtins},
    {"standard", add_strings_builtins},
    {"ctype", add_ctype_builtins},
    {"standard", add_math_builtins},
    {"random", add_random_builtins},
    {"mbstring", add_mbstring_builtins},
    {"hash", add_hash_builtins},
    {"pcre", add_pcre_builtins},
    {"json", add_json_builtins},
    {"standard", add_variables_builtins},
    {"standard", add_output_builtins},
    {"standard", add_files_builtins},
    {"standard", add_process_builtins},
    {"date", add_date_builtins},
    {"tokenizer", add_tokenizer_builtins},
    {"Reflection", add_reflection_builtins},
};

} // namespace

void add_builtins(Library& library) {
    for (const LibraryFolder& folder : kLibraryFolders) {
        library.begin_extension(folder.extension);
        folder.add(library);
    }
    library.begin_extension("Core"); // For what the VM adds.
}

} // namespace calf
