#include "runtime/support/state_table.h"

#include <algorithm>

namespace calf {

void StateTable::clear() noexcept {
    while (!entries_.empty()) {
        const Entry entry = entries_.back();
        entries_.pop_back();
        recent_entry(*entry.kind) = {};
        entry.kind->destroy(entry.state);
    }
}

void* StateTable::find_or_make(const Kind& kind) {
    const auto found = std::find_if(entries_.begin(), entries_.end(),
                                    [&](const Entry& entry) { return entry.kind == &kind; });
    recent_entry(kind) =
        found != entries_.end() ? *found : entries_.emplace_back(Entry{&kind, kind.create()});
    return recent_entry(kind).state;
}

} // namespace calf
