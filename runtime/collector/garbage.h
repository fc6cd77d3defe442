#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include "runtime/values/object.h"

// Finding and freeing unreachable cells. Nothing here recurses, and nothing calls a destructor.
namespace calf {

using Cells = std::vector<HeapCell*>;

// Every object, by id, and then every reference, but for those that are being freed.
Cells objects_and_references();

struct Findings {
    Cells garbage; // Objects first, and by id. It is good until PHP code runs.
    // How many cells were found alive: for the first time, and again.
    size_t new_survivors = 0;
    size_t old_survivors = 0;
};

// Finds the cells that only other garbage holds, among those that the new and touched cells reach. They stay
// touched. The counts in `discounted` are not taken as a sign of life.
Findings find_garbage(std::span<const ObjectRef> discounted);

// About how much memory a collection would free. It changes no value, so it may interrupt an allocation.
size_t measure_garbage();

// How many of them gc_collect_cycles() reports: it leaves out references and property tables.
size_t count_as_php(const Cells& garbage);

// Empties the cells, so that their cycles fall apart and each is freed unless something else holds it.
void dismantle(const Cells& cells);

} // namespace calf
