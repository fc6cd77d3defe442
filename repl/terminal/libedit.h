#pragma once

#include <dlfcn.h>
#include <histedit.h>

namespace calf {

// The functions of libedit, loaded when a terminal needs them. Linking it would slow the start of every
// script.
class Libedit {
    // Never closed: a process runs one REPL.
    void* handle_ = dlopen(CALF_LIBEDIT_NAME, RTLD_NOW | RTLD_LOCAL);

    template <typename Function>
    Function* find(const char* name) const {
        return is_loaded() ? reinterpret_cast<Function*>(dlsym(handle_, name)) : nullptr;
    }

public:
    // If not, dlerror() says why.
    bool is_loaded() const { return handle_ != nullptr; }

#define CALF_LOADED(name) decltype(::name)* name = find<decltype(::name)>(#name)
    CALF_LOADED(el_deletestr);
    CALF_LOADED(el_end);
    CALF_LOADED(el_get);
    CALF_LOADED(el_gets);
    CALF_LOADED(el_init);
    CALF_LOADED(el_insertstr);
    CALF_LOADED(el_line);
    CALF_LOADED(el_resize);
    CALF_LOADED(el_set);
    CALF_LOADED(el_source);
    CALF_LOADED(el_winsertstr);
    CALF_LOADED(history);
    CALF_LOADED(history_end);
    CALF_LOADED(history_init);
#undef CALF_LOADED
};

} // namespace calf
