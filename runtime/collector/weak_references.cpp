#include "runtime/collector/weak_references.h"

#include <unordered_map>
#include <utility>
#include <vector>

#include "runtime/model/runtime.h"

namespace calf {
namespace {

// By object id. An object seldom has more than one holder, and then all of them are in `several`.
struct WeakHolders {
    std::vector<WeakHolder*> sole;
    std::unordered_map<uint32_t, std::vector<WeakHolder*>> several;
};

WeakHolders& weak_holders() {
    return runtime().state<WeakHolders>();
}

} // namespace

void add_weak_holder(Object& object, WeakHolder& holder) {
    auto& [sole, several] = weak_holders();
    const uint32_t id = object.id();
    object.mark_weakly_referenced();
    if (id >= sole.size()) sole.resize(size_t{id} + 1);
    if (sole[id] != nullptr) {
        several[id] = {std::exchange(sole[id], nullptr), &holder};
    } else if (const auto entry = several.find(id); entry != several.end()) {
        entry->second.push_back(&holder);
    } else {
        sole[id] = &holder;
    }
}

void remove_weak_holder(const Object& object, WeakHolder& holder) noexcept {
    auto& [sole, several] = weak_holders();
    if (object.id() < sole.size() && sole[object.id()] == &holder) {
        sole[object.id()] = nullptr;
    } else if (const auto entry = several.find(object.id()); entry != several.end()) {
        std::erase(entry->second, &holder);
        if (entry->second.empty()) several.erase(entry);
    }
}

std::span<WeakHolder* const> weak_holders_of(const Object& object) {
    auto& [sole, several] = weak_holders();
    if (object.id() >= sole.size()) return {};
    if (sole[object.id()] != nullptr) return {&sole[object.id()], 1};
    const auto entry = several.find(object.id());
    if (entry == several.end()) return {};
    return entry->second;
}

void forget_weak_references(Object& object) noexcept {
    auto& [sole, several] = weak_holders();
    if (object.id() >= sole.size()) return;
    if (WeakHolder* holder = std::exchange(sole[object.id()], nullptr)) {
        holder->forget(object);
        return;
    }
    const auto entry = several.extract(object.id());
    if (entry.empty()) return;
    std::vector<Value> dropped;
    for (WeakHolder* holder : entry.mapped()) {
        dropped.push_back(holder->forget(object));
    }
}

} // namespace calf
