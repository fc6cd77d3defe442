#include "library/library.h"

#include "library/optional_extensions.h"
#include "runtime/binding/library.h"
#include "runtime/settings/extensions.h"

namespace calf {

#define CALF_DECLARE_FOLDER(name, extension) void add_##name##_builtins(Library& library);
CALF_OPTIONAL_EXTENSIONS(CALF_DECLARE_FOLDER)
#undef CALF_DECLARE_FOLDER

namespace {

struct LibraryFolder {
    std::string_view extension;
    void (*add)(Library& library);
};

constexpr LibraryFolder kLibraryFolders[] = {{"Core", add_core_builtins},
                                             {"standard", add_arrays_builtins},
                                             {"SPL", add_spl_builtins},
                                             {"standard", add_strings_builtins},
                                             {"standard", add_ini_builtins},
                                             {"standard", add_math_builtins},
                                             {"random", add_random_builtins},
                                             {"hash", add_hash_builtins},
                                             {"pcre", add_pcre_builtins},
                                             {"json", add_json_builtins},
                                             {"standard", add_variables_builtins},
                                             {"standard", add_output_builtins},
                                             {"standard", add_files_builtins},
                                             {"standard", add_process_builtins},
                                             {"date", add_date_builtins},
                                             {"Reflection", add_reflection_builtins},
#define CALF_LIBRARY_FOLDER(name, extension) {extension, add_##name##_builtins},
                                             CALF_OPTIONAL_EXTENSIONS(CALF_LIBRARY_FOLDER)
#undef CALF_LIBRARY_FOLDER
};

} // namespace

void add_builtins(Library& library) {
    for (const LibraryFolder& folder : kLibraryFolders) {
        if (!is_built_in_extension(folder.extension))
            Extensions::current().built_in.push_back(folder.extension);
        library.begin_extension(folder.extension);
        folder.add(library);
    }
    library.begin_extension("Core"); // For what the VM adds.
}

} // namespace calf
