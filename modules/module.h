#pragma once

// A module is a small shared library of calf's own, linked to a library that few scripts need and that would
// slow the start of all. It exports one struct of functions, whose header stands in this folder, and knows
// nothing of PHP. runtime/loading/modules.h loads it.

// A member that points at the library's function of that name. Only the module itself makes such a struct, so
// only the module links to the function.
#define CALF_LINKED(name) decltype(&::name) name = &::name

#define CALF_MODULE extern "C" [[gnu::visibility("default")]] const
