#pragma once

#include <deque>

#include "runtime/values/name_table.h"

namespace calf {

struct Frame;

// Variables by name: the globals, or a function's once it uses $$name, extract() or include. While a frame
// is attached, the values of its compiled variables live in its slots, and the table points at them.
class SymbolTable {
public:
    // Null if the variable is not set.
    Value* find(const String& name);
    // Where the name is listed, which never changes. A new one is added.
    size_t index_of(const String& name);
    // Undef if the variable is not set. The address is good until a frame is attached or detached.
    Value& lvalue(const String& name);

    // Every name ever used, in order; values may be Undef.
    size_t size() const { return places_.size(); }
    const String& name_at(size_t index) const { return places_.name_at(index); }
    Value& value_at(size_t index) { return *places_[index]; }
    // As get_defined_vars().
    ArrayRef to_array();

    // Moves the values of the frame's variables into its slots, which must hold nothing.
    void attach(Frame& frame);
    // Moves them back out.
    void detach(Frame& frame);

    // The table of a frame of user code, made when first asked for.
    static SymbolTable& of(Frame& frame);
    // As of(frame).find(name), but a frame with few variables needs no table for it.
    static Value* find_in(Frame& frame, const String& name);

private:
    NameTable<Value*> places_;
    std::deque<Value> storage_; // One for each name.
};

} // namespace calf
