// Finding what a value names.

#include "runtime/classes/class_table.h"
#include "runtime/model/symbol_table.h"
#include "vm/fast/variables.h"

namespace calf::fast {

const Class* class_named_by(const Value& value) {
    if (value.deref().is_string()) return find_class(value.deref().as_string());
    return value.deref().is_object() ? &value.deref().as_object().cls() : nullptr;
}

[[gnu::flatten]] Value* find_named_variable(const Frame& frame, bool is_global, const Value& name) {
    const FrameExtras* extras = frame.find_extras();
    SymbolTable* symbols = is_global           ? runtime().globals.get()
                           : extras != nullptr ? extras->symbols
                                               : nullptr;
    if (symbols == nullptr || !name.is_string() || name.as_string().view() == "this") return nullptr;
    return symbols->find(name.as_string());
}

} // namespace calf::fast
