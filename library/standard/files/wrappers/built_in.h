#pragma once

#include "library/standard/files/wrapper.h"

namespace calf::files {

Ref<Wrapper> make_plain_wrapper();
Ref<Wrapper> make_glob_wrapper();
Ref<Wrapper> make_php_wrapper();
Ref<Wrapper> make_data_wrapper();
// For stream_wrapper_register().
Ref<Wrapper> make_user_wrapper(const Class& cls, bool is_remote);

// Whether file:// is still the built-in wrapper.
bool has_plain_files();

} // namespace calf::files
