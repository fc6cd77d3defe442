#pragma once

#include <array>
#include <cstdint>
#include <vector>

namespace calf {

// Holds at most one object of each type, default-constructed when first asked for.
class StateTable {
public:
    StateTable() = default;
    StateTable(const StateTable&) = delete;

    template <typename State>
    State& get() {
        const Entry& recent = recent_entry(kKind<State>);
        if (recent.kind == &kKind<State>) [[likely]] {
            return *static_cast<State*>(recent.state);
        }
        return *static_cast<State*>(find_or_make(kKind<State>));
    }

    // Destroys them, the newest first.
    void clear() noexcept;

private:
    // Its address stands for the type.
    struct Kind {
        void* (*create)();
        void (*destroy)(void*);
    };
    struct Entry {
        const Kind* kind = nullptr;
        void* state = nullptr;
    };

    template <typename State>
    static constexpr Kind kKind = {[]() -> void* { return new State(); },
                                   [](void* old) { delete static_cast<State*>(old); }};

    Entry& recent_entry(const Kind& kind) {
        return recent_[reinterpret_cast<uintptr_t>(&kind) / sizeof(Kind) % recent_.size()];
    }
    void* find_or_make(const Kind& kind);

    std::vector<Entry> entries_; // In order of creation.
    std::array<Entry, 256> recent_;
};

} // namespace calf
