#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <vector>

#include "runtime/environment/settings.h"
#include "runtime/values/cell_table.h"
#include "runtime/values/hash_index.h"
#include "runtime/values/value.h"

namespace calf {

class Executor;
class FunctionTable;
class Library;
class Loader;
class SymbolTable;
struct Class;

// Everything that one engine knows. Constructing it makes it this thread's current one.
class Runtime : public Core {
public:
    Runtime();
    Runtime(const Runtime&) = delete;
    ~Runtime();

    // Frees every value that the engine holds, without running PHP code. What then stays on the heap leaked.
    void release_values() noexcept;

    // The engine's one State, default-constructed when first asked for. Each area keeps what it needs in a
    // struct of its own: the regex cache, the error handlers, the class table.
    template <typename State>
    State& state() {
        const StateEntry& recent = recent_state(kStateKind<State>);
        if (recent.kind == &kStateKind<State>) [[likely]] {
            return *static_cast<State*>(recent.state);
        }
        return *static_cast<State*>(find_or_make_state(kStateKind<State>));
    }

    // The engine's one copy of this text, so that names and literals usually compare by address.
    const String& intern(std::string_view text);

    Executor* executor = nullptr;
    Loader* loader = nullptr;
    Settings settings;
    std::unique_ptr<Library> library;
    std::unique_ptr<FunctionTable> functions;
    std::unique_ptr<SymbolTable> globals;
    CellTable<Object> objects;
    CellTable<Reference> references;
    // Once an extension is loaded, each reference has room behind it for the face that it shows to C.
    size_t reference_bytes = sizeof(Reference);
    void (*release_face)(Reference& box) noexcept = nullptr;

    const Class* closure_class = nullptr; // Null until the first Closure is made.
    size_t collection_threshold = size_t{4} << 20;
    bool runs_destructors = true; // Not after a fatal error.
    int exit_status = 0;
    const char* native_stack_limit = nullptr;

    // Bounds the recursion of freeing: past a depth, cells wait here for the outermost call.
    uint32_t freeing_depth = 0;
    std::vector<const HeapCell*> waiting_to_be_freed;

    // How many arrays and strings were copied because they were shared. Tests assert on these.
    uint64_t array_copies = 0;
    uint64_t string_copies = 0;

private:
    // Its address stands for the type.
    struct StateKind {
        void* (*create)();
        void (*destroy)(void*);
    };

    struct StateEntry {
        const StateKind* kind = nullptr;
        void* state = nullptr;
    };

    template <typename State>
    static constexpr StateKind kStateKind = {[]() -> void* { return new State(); },
                                             [](void* old) { delete static_cast<State*>(old); }};

    StateEntry& recent_state(const StateKind& kind) {
        return recent_states_[reinterpret_cast<uintptr_t>(&kind) / sizeof(StateKind) % recent_states_.size()];
    }
    void* find_or_make_state(const StateKind& kind);

    std::vector<StateEntry> states_; // In order of creation.
    std::array<StateEntry, 256> recent_states_;
    std::vector<StringRef> interned_;
    HashIndex interned_index_;
};

[[gnu::always_inline]] inline Runtime& runtime() {
    return static_cast<Runtime&>(core());
}

} // namespace calf
