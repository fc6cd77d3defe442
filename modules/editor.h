#pragma once

#include <histedit.h>

#include "modules/module.h"

namespace calf {

// libedit, for the REPL.
struct EditorModule {
    static constexpr const char* kName = "editor";

    CALF_LINKED(el_deletestr);
    CALF_LINKED(el_end);
    CALF_LINKED(el_get);
    CALF_LINKED(el_gets);
    CALF_LINKED(el_init);
    CALF_LINKED(el_insertstr);
    CALF_LINKED(el_line);
    CALF_LINKED(el_resize);
    CALF_LINKED(el_set);
    CALF_LINKED(el_source);
    CALF_LINKED(el_winsertstr);
    CALF_LINKED(history);
    CALF_LINKED(history_end);
    CALF_LINKED(history_init);
};

} // namespace calf
