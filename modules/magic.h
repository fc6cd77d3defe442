#pragma once

#include <magic.h>

#include "modules/module.h"

namespace calf {

// libmagic, which tells the type of a file from its contents.
struct MagicModule {
    static constexpr const char* kName = "magic";

    CALF_LINKED(magic_buffer);
    CALF_LINKED(magic_close);
    CALF_LINKED(magic_error);
    CALF_LINKED(magic_load);
    CALF_LINKED(magic_open);
    CALF_LINKED(magic_setflags);
};

} // namespace calf
