#include "runtime/runtime.h"

#include <algorithm>

#include "runtime/binding/library.h"
#include "runtime/builtins/builtins.h"
#include "runtime/classes/class_table.h"
#include "runtime/collector/collector.h"
#include "runtime/execution/function_table.h"
#include "runtime/execution/symbol_table.h"
#include "runtime/moves/copy_log.h"
#include "runtime/moves/observers.h"

namespace calf {

Runtime::Runtime() {
    current_core = this;
    // Every copy or move asks for these, so they must outlive the other states.
    state<CopyLog>();
    state<Observers>();
    empty_array = Array::make_shared_empty().leak();
    empty_string = String::uninitialized(0).leak();
    for (size_t byte = 0; byte < characters.size(); ++byte) {
        characters[byte] = String::uninitialized(1).leak();
        characters[byte]->mutable_data()[0] = static_cast<char>(byte);
    }
    library = std::make_unique<Library>();
    functions = std::make_unique<FunctionTable>();
    globals = std::make_unique<SymbolTable>();
    add_builtins(*library);
    heap.set_limit(kDefaultMemoryLimit);
}

Runtime::~Runtime() {
    current_core = this;
    release_values();
    current_core = nullptr;
}

void Runtime::release_values() noexcept {
    if (!library) return;
    runs_destructors = false;
    if (exception != nullptr) std::exchange(exception, nullptr)->release();
    unwinding = Unwinding::None;

    // Objects are emptied while their classes and code still exist. What is left of them needs neither.
    break_all_cycles();
    globals.reset();
    release_class_values();
    for (const Function& function : functions->all()) {
        function.statics.clear();
    }
    while (!states_.empty()) {
        const StateEntry entry = states_.back();
        states_.pop_back();
        recent_state(*entry.kind) = {};
        entry.kind->destroy(entry.state);
    }
    functions.reset();
    library.reset();

    interned_.clear();
    interned_index_ = {};
    for (const String* character : characters) {
        character->release();
    }
    empty_string->release();
    empty_array->release();
}

void* Runtime::find_or_make_state(const StateKind& kind) {
    const auto found = std::find_if(states_.begin(), states_.end(),
                                    [&](const StateEntry& entry) { return entry.kind == &kind; });
    recent_state(kind) =
        found != states_.end() ? *found : states_.emplace_back(StateEntry{&kind, kind.create()});
    return recent_state(kind).state;
}

const String& Runtime::intern(std::string_view text) {
    if (text.size() <= 1) return *String::make(text); // The engine keeps these anyway.
    const uint32_t hash = String::hash_of(text);
    const auto known = interned_index_.find(hash, [&](uint32_t at) { return interned_[at]->view() == text; });
    if (known) return *interned_[*known];
    interned_.push_back(String::make(text));
    interned_index_.add(hash, interned_.size() - 1);
    return *interned_.back();
}

} // namespace calf
