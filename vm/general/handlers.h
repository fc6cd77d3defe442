#pragma once

#include "runtime/classes/properties.h"
#include "vm/general/step.h"

// The general handlers, by the file that has them. opcodes.def says what each opcode does.
namespace calf::general {

// operators.cpp
void binary(Step& step);
void unary(Step& step);
void instance_of(Step& step);
void key_exists(Step& step);
// `target OP= right`, in place where it can be. `target` is not a reference.
void apply_compound(Opcode operation, Value& target, const Value& right);

// updates.cpp: ++, -- and compound assignments, on any place.
struct Update {
    Opcode operation;               // A binary opcode, or one of the four steps.
    const Value* operand = nullptr; // For a binary one.
};
// Whether the update can run no PHP code, and so cannot free the place under it.
bool is_quiet(const Value& target, Update update);
// Reads the step's operand with this number, if it has one. That may run PHP code, and so move `target`.
Update convert_operand(Step& step, int number, const Value& target, Opcode operation);
// `typed` is the property that `place` is the slot of, if that has a type. Returns the expression's value.
Value update_place(Step& step, Value& place, const Property* typed, Update update);
// The same on a plain value, for magic properties and ArrayAccess.
Value update_value(Value& value, Update update);
// The same for a place in an array, with op3 as the operand. Wherever PHP code may have run, `find_again`
// gives the place as it then is, or null if it is gone.
template <typename Find>
Value update_moving_place(Step& step, const Value& found, Opcode operation, Find find_again) {
    const Update update = convert_operand(step, 3, found, operation);
    Value* place = find_again();
    if (place == nullptr) return {};
    if (place->leave_shared_box().is_reference() || is_quiet(*place, update))
        return update_place(step, *place, nullptr, update);
    Value value = *place;
    Value result = update_value(value, update);
    place = find_again();
    if (place != nullptr) assign_to(*place, std::move(value), step.is_strict());
    return result;
}
// The reference that `=&` binds to, or nothing (after PHP's notice) if the source is a call's plain result.
Ref<Reference> reference_source(Step& step, int number);

// variables.cpp
void assign(Step& step);
void assign_reference(Step& step);
void update_variable(Step& step);
void make_reference(Step& step);
void fetch_variable(Step& step);
void unset_variable(Step& step);
void isset_variable(Step& step);
void bind_lexical(Step& step);
void bind_static(Step& step);
void bind_global(Step& step);

// element_reads.cpp
void read_element(Step& step);
void isset_element(Step& step);

// element_writes.cpp
void fetch_element_place(Step& step);
void fetch_list_reference(Step& step);
void assign_element(Step& step);
void update_element(Step& step);
void unset_element(Step& step);

// string_offsets.cpp
Value read_string_offset(const String& text, const Value& offset, bool quiet);
bool test_string_offset(const Instruction& op, const String& text, const Value& offset);
void assign_string_offset(Step& step, Value& container);
[[noreturn]] void refuse_string_offset_place(Step& step);

// array_literals.cpp
void start_array(Step& step);
void add_array_element(Step& step);
void unpack_into_array(Step& step);

// properties.cpp
void read_property(Step& step);
void fetch_property_place(Step& step);
void assign_property(Step& step);
void update_property(Step& step);
void bind_property(Step& step);
void unset_property(Step& step);
void isset_property(Step& step);
void static_property(Step& step);

// control.cpp
void branch(Step& step);
void jump_if_null(Step& step);
void match(Step& step);
void throw_exception(Step& step);
void catch_exception(Step& step);
void finally(Step& step);

// loops.cpp
void reset_loop(Step& step);
// It owns no operand, and so needs no Step.
const Instruction* fetch_loop(Frame& frame, const Instruction& op);

// calls.cpp
void init_function_call(Step& step);
void init_method_call(Step& step);
void init_static_call(Step& step);
void announce_call(Step& step);
void init_parent_hook_call(Step& step);
void new_object(Step& step);
// These take the instruction, since a Step cannot hold a call.
const Instruction* do_call(Frame& frame, const Instruction& op);
const Instruction* end_call_unmade(Frame& frame, const Instruction& op);

// sends.cpp
void send(Step& step);
void send_unpacked(Step& step);
void check_argument_mode(Step& step);

// parameters.cpp
void receive(Step& step);
void receive_variadic(Step& step);
void verify_return_type(Step& step);
void return_value(Step& step);

// yields.cpp
void yield(Step& step);
void yield_from(Step& step);
void return_from_generator(Step& step);

// declarations.cpp
void declare(Step& step);
void fetch_constant(Step& step);
void fetch_class_constant(Step& step);
void fetch_class_name(Step& step);
void include(Step& step);

// The operand of `...` or `yield from`. An object with hooks gives its properties, though it is no
// Traversable.
Value& read_unpacked(Step& step);

} // namespace calf::general
