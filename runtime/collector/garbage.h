#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include "runtime/values/object.h"

// Finding and freeing unreachable cells. Nothing here recurses, and nothing calls a destructor.
namespace calf {

// HeapCell::color. Between collections, every cell is kAlive.
enum Color : uint8_t { kAlive = 0, kSuspect, kAwaitingDestructor };

using Cells = std::vector<HeapCell*>;

// Every object, by id, and then every reference, but for those that are being freed.
Cells objects_and_references();

// The cells that only other garbage holds, objects first and by id. The counts in `discounted` are not taken
// as a sign of life. The result is good until PHP code runs.
Cells find_garbage(std::span<const ObjectRef> discounted);

// How many of them gc_collect_cycles() reports: it leaves out references and property tables.
size_t count_as_php(const Cells& garbage);

// Empties the cells, so that their cycles fall apart and each is freed unless something else holds it.
void dismantle(const Cells& cells);

} // namespace calf
