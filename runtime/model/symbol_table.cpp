#include "runtime/model/symbol_table.h"

#include "runtime/model/frame.h"

namespace calf {
namespace {

void relocate(Value*& place, Value& destination) {
    if (place == &destination) return;
    destination.set_bits(*place);
    place->set_type(Type::Undef);
    place = &destination;
}

const std::vector<StringRef>& variables_of(const Frame& frame) {
    return frame.function->executable->bytecode.variables;
}

} // namespace

Value* SymbolTable::find(const String& name) {
    Value** place = places_.find(name);
    return place != nullptr && !(*place)->is_undef() ? *place : nullptr;
}

size_t SymbolTable::index_of(const String& name) {
    Value** place = places_.find(name);
    if (place == nullptr) place = &places_.set(name, &storage_.emplace_back(Value::undef()));
    return place - &places_[0];
}

Value& SymbolTable::lvalue(const String& name) {
    return *places_[index_of(name)];
}

ArrayRef SymbolTable::to_array() {
    ArrayRef variables = Array::make_hash(size());
    for (size_t index = 0; index < size(); ++index) {
        if (!value_at(index).is_undef()) variables->set(name_at(index), value_at(index).deref_if_sole());
    }
    return variables;
}

void SymbolTable::attach(Frame& frame) {
    Value* slot = frame.slots();
    for (const StringRef& name : variables_of(frame)) {
        relocate(places_[index_of(*name)], *slot++);
    }
}

void SymbolTable::detach(Frame& frame) {
    for (const StringRef& name : variables_of(frame)) {
        const size_t index = index_of(*name);
        relocate(places_[index], storage_[index]);
    }
}

Value* SymbolTable::find_in(Frame& frame, const String& name) {
    constexpr size_t kFewVariables = 32;
    const auto& names = variables_of(frame);
    if (frame.find_extras() != nullptr || names.size() > kFewVariables) return of(frame).find(name);
    for (size_t index = 0; index < names.size(); ++index) {
        Value& variable = frame.slots()[index];
        if (names[index]->equals(name)) return variable.is_undef() ? nullptr : &variable;
    }
    return nullptr;
}

SymbolTable& SymbolTable::of(Frame& frame) {
    FrameExtras& extras = frame.ensure_extras();
    if (extras.symbols != nullptr) return *extras.symbols;

    auto* table = new SymbolTable();
    extras.symbols = table;
    extras.owns_symbols = true;
    Value* slot = frame.slots();
    for (const StringRef& name : variables_of(frame)) {
        table->places_[table->index_of(*name)] = slot++;
    }
    return *table;
}

} // namespace calf
