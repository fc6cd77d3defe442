#include "runtime/collector/weak_references.h"

#include <unordered_map>
#include <vector>

#include "runtime/model/runtime.h"

namespace calf {
namespace {

struct WeakHolders {
    std::unordered_map<const Object*, std::vector<WeakHolder*>> by_object;
};

auto& holders_by_object() {
    return runtime().state<WeakHolders>().by_object;
}

} // namespace

void add_weak_holder(Object& object, WeakHolder& holder) {
    object.mark_weakly_referenced();
    holders_by_object()[&object].push_back(&holder);
}

void remove_weak_holder(const Object& object, WeakHolder& holder) noexcept {
    auto& table = holders_by_object();
    const auto entry = table.find(&object);
    if (entry == table.end()) return;
    std::erase(entry->second, &holder);
    if (entry->second.empty()) table.erase(entry);
}

std::span<WeakHolder* const> weak_holders_of(const Object& object) {
    auto& table = holders_by_object();
    const auto entry = table.find(&object);
    if (entry == table.end()) return {};
    return entry->second;
}

void forget_weak_references(Object& object) noexcept {
    const auto entry = holders_by_object().extract(&object);
    if (entry.empty()) return;
    std::vector<Value> dropped;
    for (WeakHolder* holder : entry.mapped()) {
        dropped.push_back(holder->forget(object));
    }
}

} // namespace calf
