// Sets up and takes down what every other room keeps in a Runtime.
#include "runtime/model/runtime.h"

#include "runtime/binding/function_table.h"
#include "runtime/binding/library.h"
#include "runtime/classes/class_table.h"
#include "runtime/collector/collector.h"
#include "runtime/loading/unit_table.h"
#include "runtime/model/symbol_table.h"

namespace calf {

Runtime::Runtime() {
    current_core = this;
    reference_bytes = sizeof(Reference);
    empty_array = Array::make().leak();
    empty_string = String::uninitialized(0).leak();
    for (size_t byte = 0; byte < characters.size(); ++byte) {
        characters[byte] = String::uninitialized(1).leak();
        characters[byte]->mutable_data()[0] = static_cast<char>(byte);
    }
    library = std::make_unique<Library>();
    units = std::make_unique<UnitTable>();
    functions = std::make_unique<FunctionTable>();
    globals = std::make_unique<SymbolTable>();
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
    copy_observer = nullptr;
    if (exception != nullptr) std::exchange(exception, nullptr)->release();
    unwinding = Unwinding::None;

    // Objects are emptied while their classes and code still exist. What is left of them needs neither.
    break_all_cycles();
    globals.reset();
    release_class_values();
    for (const Function& function : functions->all()) {
        function.statics.clear();
    }
    states.clear();
    functions.reset();
    units.reset();
    library.reset();

    interned = {};
    for (const String* character : characters) {
        character->release();
    }
    empty_string->release();
    empty_array->release();
}

} // namespace calf
