// Trial deletion: take away every count that one traced cell holds on another. What still has a count is
// held from outside (by a frame, a static or C++ code), and is alive with all that it reaches.
#include "runtime/collector/garbage.h"

#include <algorithm>
#include <unordered_map>
#include <utility>

#include "runtime/collector/private_arrays.h"
#include "runtime/collector/weak_references.h"
#include "runtime/model/class.h"
#include "runtime/model/native_state.h"
#include "runtime/model/runtime.h"
#include "runtime/values/undo_log.h"

namespace calf {
namespace {

template <typename Action>
class ActionVisitor final : public ChildVisitor {
public:
    explicit ActionVisitor(Action& action) : action_(action) {}
    void visit(Value& child) override { action_(child); }

private:
    Action& action_;
};

template <typename Action>
void for_each_child(HeapCell& cell, Action action) {
    ActionVisitor visitor(action);
    switch (cell.type) {
    case Type::Array: {
        const auto& array = static_cast<const Array&>(cell);
        if (array.is_outdated()) {
            for (UndoLog::Entry& entry : array.undo_log()) {
                action(entry.value);
            }
        }
        for (uint32_t position = 0; position < array.end_position(); ++position) {
            action(const_cast<Value&>(array.value_at(position)));
        }
        break;
    }
    case Type::Object:
        static_cast<Object&>(cell).visit_children(visitor);
        break;
    case Type::Reference:
        action(static_cast<Reference&>(cell).value);
        break;
    default:
        static_cast<InternalCell&>(cell).visit_children(visitor);
        break;
    }
}

bool is_traced(const Value& value) {
    return value.is_array() ? value.peek_array().may_hold_identity() : value.type() >= Type::Object;
}

template <typename Action>
void for_each_traced_child(HeapCell& cell, Action action) {
    for_each_child(cell, [&](const Value& child) {
        if (is_traced(child)) action(child.as_cell());
    });
}

template <typename Cell>
void append_live_cells(const CellTable<Cell>& table, Cells& cells) {
    for (uint32_t id = 1; id < table.end_id(); ++id) {
        Cell* cell = table.at(id);
        if (cell != nullptr && cell->refcount != 0) cells.push_back(cell);
    }
}

Cells take_roots() {
    Runtime& engine = runtime();
    Cells roots;
    const auto add = [&](const HeapCell& cell) {
        if (cell.refcount != 0) roots.push_back(const_cast<HeapCell*>(&cell));
    };
    engine.objects.take_marked(add);
    engine.references.take_marked(add);
    for (const HeapCell* cell : engine.touched_cells) {
        add(*cell);
    }
    // Clearing costs as much as the table has ever been large.
    constexpr size_t kMostKeptBuckets = 4096;
    if (engine.touched_cells.bucket_count() > kMostKeptBuckets)
        engine.touched_cells = decltype(engine.touched_cells)();
    if (!engine.touched_cells.empty()) engine.touched_cells.clear();
    engine.root_count = 0;
    return roots;
}

// The WeakMap entries that have this cell as their key, and whose values are traced.
template <typename Action>
void for_each_weak_entry(const HeapCell& cell, Action action) {
    if (cell.type != Type::Object || !static_cast<const Object&>(cell).is_weakly_referenced()) return;
    const auto& key = static_cast<const Object&>(cell);
    for (WeakHolder* holder : weak_holders_of(key)) {
        const WeakEntry entry = holder->entry_for(key);
        if (entry.value != nullptr && is_traced(*entry.value)) action(entry);
    }
}

// For the value of each WeakMap entry whose key is a suspect: that key.
using SuspectKeys = std::unordered_map<const Value*, const HeapCell*>;

// Extends `suspects` with all that they reach, and with the maps that have one as a key. Returns how many of
// them all are new.
size_t subtract_inner_counts(Cells& suspects, SuspectKeys& keys) {
    size_t new_count = 0;
    const auto suspect = [&](const HeapCell& cell) {
        new_count += std::exchange(cell.color, Color::Suspect) == Color::New ? 1 : 0;
    };
    const auto reach = [&](HeapCell& cell) {
        if (cell.color == Color::Suspect) return;
        suspect(cell);
        suspects.push_back(&cell);
    };
    for (const HeapCell* cell : suspects) {
        suspect(*cell);
    }
    for (size_t next = 0; next < suspects.size(); ++next) {
        HeapCell& cell = *suspects[next];
        for_each_traced_child(cell, [&](HeapCell& child) {
            --child.refcount;
            reach(child);
        });
        for_each_weak_entry(cell, [&](WeakEntry entry) {
            const bool is_being_freed = entry.map->refcount == 0 && entry.map->color != Color::Suspect;
            if (is_being_freed) return;
            keys.emplace(entry.value, &cell);
            reach(*entry.map);
        });
    }
    return new_count;
}

// Clears the suspects that are held from outside, and all that they reach, giving back the counts they hold.
// The value of a WeakMap entry is reached by the later of its map and its key.
void clear_the_living(const Cells& suspects, const SuspectKeys& keys) {
    Cells pending;
    const auto clear = [&](HeapCell& cell) {
        if (std::exchange(cell.color, Color::Alive) != Color::Alive) pending.push_back(&cell);
    };
    const auto awaits_key = [&](const Value& child) {
        const auto key = keys.empty() ? keys.end() : keys.find(&child);
        return key != keys.end() && key->second->color != Color::Alive;
    };
    for (HeapCell* suspect : suspects) {
        if (suspect->refcount != 0) clear(*suspect);
    }
    while (!pending.empty()) {
        HeapCell& cell = *pending.back();
        pending.pop_back();
        for_each_child(cell, [&](const Value& child) {
            if (!is_traced(child)) return;
            ++child.as_cell().refcount;
            if (!awaits_key(child)) clear(child.as_cell());
        });
        for_each_weak_entry(cell, [&](WeakEntry entry) {
            if (entry.map->color == Color::Alive && keys.contains(entry.value)) clear(entry.value->as_cell());
        });
    }
}

// Calls `action` with the strings and the arrays of plain data that die with `owner`, which the scan never
// enters.
template <typename Action>
void for_each_untraced(HeapCell& owner, Cells& pending, Action action) {
    pending.push_back(&owner);
    while (!pending.empty()) {
        HeapCell* cell = pending.back();
        pending.pop_back();
        for_each_child(*cell, [&](const Value& child) {
            if (!child.is_counted() || is_traced(child) || child.as_cell().is_shared()) return;
            action(child.as_cell());
            if (child.is_array()) pending.push_back(&child.as_cell());
        });
    }
}

// A reference that outlives the object must not stay bound to the types of its properties.
void unbind_typed_references(Object& object) {
    const std::vector<const Property*>& properties = object.cls().slot_properties;
    for (size_t slot = 0; slot < properties.size(); ++slot) {
        const Value& value = object.slots()[slot];
        if (value.is_reference() && value.as_reference().is_typed() && properties[slot]->is_typed()) {
            value.as_reference().remove_type_source(*properties[slot]);
        }
    }
}

Findings find_unheld(std::span<const ObjectRef> discounted) {
    for (const ObjectRef& object : discounted) {
        object->note_lost_count();
    }
    Cells suspects = take_roots();
    for (const ObjectRef& object : discounted) {
        --object->refcount;
    }
    SuspectKeys keys;
    const size_t new_count = subtract_inner_counts(suspects, keys);
    clear_the_living(suspects, keys);

    const size_t old_count = suspects.size() - new_count;
    const size_t survivors =
        std::erase_if(suspects, [](const HeapCell* cell) { return cell->color == Color::Alive; });
    for (HeapCell* cell : suspects) {
        cell->touch();
        for_each_traced_child(*cell, [](HeapCell& child) { ++child.refcount; });
    }
    for (const ObjectRef& object : discounted) {
        ++object->refcount;
    }
    const size_t old_survivors = std::min(old_count, survivors);
    return {std::move(suspects), survivors - old_survivors, old_survivors};
}

// The roots come by id, so there is little to sort: the objects that were only reached.
void sort_objects_first(Cells& cells) {
    Cells others;
    std::erase_if(cells, [&](HeapCell* cell) {
        if (cell->type != Type::Object) others.push_back(cell);
        return cell->type != Type::Object;
    });
    const auto id_of = [](const HeapCell* cell) { return static_cast<const Object*>(cell)->id(); };
    const auto unsorted = std::ranges::is_sorted_until(cells, {}, id_of);
    std::ranges::sort(unsorted, cells.end(), {}, id_of);
    Cells sorted(cells.size());
    std::ranges::merge(cells.begin(), unsorted, unsorted, cells.end(), sorted.begin(), {}, id_of, id_of);
    sorted.insert(sorted.end(), others.begin(), others.end());
    cells = std::move(sorted);
}

size_t bytes_of_cell(const HeapCell& cell) {
    switch (cell.type) {
    case Type::String:
        return static_cast<const String&>(cell).size();
    case Type::Array:
        return static_cast<const Array&>(cell).byte_count();
    case Type::Object:
        return static_cast<const Object&>(cell).byte_count();
    default:
        return sizeof(Reference);
    }
}

// An old version of an array reaches the elements of a newer one with no count on them. If it is alive and
// that one is not, it takes counts of its own. Returns whether any did.
bool restore_living_versions(const Cells& garbage) {
    std::vector<const Array*> older_versions;
    for (HeapCell* cell : garbage) {
        // Just now, only garbage is touched.
        const Array* older = cell->type == Type::Array ? static_cast<Array*>(cell)->older() : nullptr;
        if (older != nullptr && older->may_hold_identity() && older->color != Color::Touched)
            older_versions.push_back(older);
    }
    const LiftedMemoryLimit lifted;
    for (const Array* older : older_versions) {
        if (older->is_outdated()) older->restore();
    }
    return !older_versions.empty();
}

} // namespace

Cells objects_and_references() {
    Cells cells;
    append_live_cells(runtime().objects, cells);
    append_live_cells(runtime().references, cells);
    return cells;
}

Findings find_garbage(std::span<const ObjectRef> discounted) {
    Findings findings = find_unheld(discounted);
    while (restore_living_versions(findings.garbage)) {
        findings.garbage = find_unheld(discounted).garbage;
    }
    sort_objects_first(findings.garbage);
    return findings;
}

size_t measure_garbage() {
    size_t bytes = 0;
    const auto add = [&](const HeapCell& cell) { bytes += bytes_of_cell(cell); };
    Cells pending;
    for (HeapCell* cell : find_unheld({}).garbage) {
        add(*cell);
        for_each_untraced(*cell, pending, add);
    }
    return bytes;
}

size_t count_as_php(const Cells& garbage) {
    size_t count = 0;
    Cells pending;
    for (HeapCell* cell : garbage) {
        for_each_untraced(*cell, pending, [&](const HeapCell& /*part*/) { ++count; });
        if (cell->type == Type::Array) ++count;
        if (cell->type != Type::Object) continue;
        // A table of dynamic properties is counted as an array, and stands for its object.
        const ArrayRef& table = static_cast<Object*>(cell)->dynamic_properties;
        if (!table || table.get()->is_shared()) ++count;
        const auto* owner = dynamic_cast<const PrivateArrays*>(static_cast<Object*>(cell)->native_state());
        if (owner != nullptr) count -= owner->count_private_arrays();
    }
    return count;
}

void dismantle(const Cells& cells) {
    // No cycle is made of arrays alone, so those go when their holders are emptied.
    std::vector<Ref<HeapCell>> holders;
    for (HeapCell* cell : cells) {
        if (cell->type != Type::Array) holders.emplace_back(*cell);
        if (cell->type == Type::Object) static_cast<Object*>(cell)->mark_destructed();
    }
    for (const Ref<HeapCell>& cell : holders) {
        if (cell->type != Type::Object) continue;
        auto& object = static_cast<Object&>(*cell);
        if (object.is_weakly_referenced()) forget_weak_references(object);
    }
    std::vector<Value> contents; // Released after the visit, which a release could disturb.
    for (const Ref<HeapCell>& cell : holders) {
        if (cell->type == Type::Object) unbind_typed_references(static_cast<Object&>(*cell));
        for_each_child(*cell, [&](Value& child) {
            if (child.is_counted()) contents.push_back(std::move(child));
        });
        contents.clear();
    }
}

} // namespace calf
