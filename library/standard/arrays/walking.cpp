#include <optional>
#include <utility>

#include "library/standard/arrays/arrays.h"
#include "library/standard/arrays/elements.h"
#include "library/standard/arrays/property_table.h"
#include "runtime/model/repeated_call.h"
#include "runtime/values/array_cursor.h"

// array_walk() and array_walk_recursive(). The callback may change or replace what is being walked, so each
// step starts again from the variable.
namespace calf::arrays {
namespace {

struct Element {
    Value value; // A reference, if the visit can change it.
    Value key;
};

// Hands out the elements of the array or object in a variable.
class ElementSource {
public:
    ElementSource(Value& variable, bool needs_references)
        : variable_(variable), needs_references_(needs_references) {
        if (variable.is_array()) cursor_.seek(variable.as_array(), 0);
    }

    std::optional<Element> next() {
        if (variable_.is_array()) return next_element();
        if (!variable_.is_object()) throw_type_error("Iterated value is no longer an array or object");
        return next_property(*ObjectRef(variable_.as_object()));
    }

    // Turns the last element back into a plain value if nothing has kept its reference.
    void tidy_up() {
        if (!needs_references_ || !variable_.is_array()) return;
        const Array& array = variable_.as_array();
        if (array.is_shared() || last_position_ >= array.end_position()) return;
        const Value& element = array.value_at(last_position_);
        if (!element.is_reference() || element.as_cell().is_shared()) return;
        variable_.array_for_write().lvalue_at(last_position_) = element.deref();
    }

private:
    std::optional<Element> next_element() {
        last_position_ = cursor_.position_in(variable_.as_array());
        if (last_position_ >= variable_.as_array().end_position()) return std::nullopt;
        Array& array = variable_.array_for_write();
        if (needs_references_) array.lvalue_at(last_position_).make_reference();
        cursor_.seek(array, last_position_ + 1);
        return Element{array.value_at(last_position_), array.key_at(last_position_).to_value()};
    }

    std::optional<Element> next_property(Object& object) {
        const PropertyTable table(object);
        if (object_.get() != &object) {
            object_ = object;
            property_cursor_.seek(table, 0);
        }
        const uint32_t position = property_cursor_.position_in(table);
        if (position >= table.end_position()) return std::nullopt;
        property_cursor_.seek(table, position + 1);
        return Element{table.reference_at(position), table.key_at(position).to_value()};
    }

    Value& variable_;
    bool needs_references_;
    ArrayCursor cursor_;
    uint32_t last_position_ = 0;
    ObjectRef object_;
    PropertyCursor property_cursor_;
};

// The callback gets `extra` too, if there are three arguments.
template <uint32_t ArgumentCount>
struct Walker {
    void walk(Value& variable) const {
        ElementSource source(variable, is_recursive || callee.function->takes_by_reference(0));
        while (std::optional<Element> element = source.next()) {
            visit(*std::exchange(element, std::nullopt));
            if (is_unwinding()) return;
            source.tidy_up();
        }
    }

    void visit(Element element) const {
        if (is_recursive && element.value.deref().is_array()) {
            descend(element.value.as_reference());
        } else if constexpr (ArgumentCount == 2) {
            callback(std::move(element.value), std::move(element.key));
        } else {
            callback(std::move(element.value), std::move(element.key), extra);
        }
    }

    // Only references can make a cycle, and every nested array is behind one by now. Marking that rather than
    // the array leaves the array unshared.
    void descend(Reference& holder) const {
        check_native_stack();
        const RecursionGuard guard(holder);
        if (guard.is_recursive()) throw_error("Recursion detected");
        walk(holder.value);
    }

    const Callable& callee;
    const Value& extra;
    bool is_recursive;
    RepeatedCall<ArgumentCount> callback{callee, 1};
};

// The callback is resolved here, because PHP checks the array first.
template <bool IsRecursive>
bool array_walk(Frame& frame, Reference& array, const Value& /*callback*/, const Value& extra) {
    require_array_or_object(array.value, 1);
    const Callable callback = binding::callable_argument(frame, 1);
    if (extra.is_undef()) {
        Walker<2>{callback, extra, IsRecursive}.walk(array.value);
    } else {
        Walker<3>{callback, extra, IsRecursive}.walk(array.value);
    }
    return true;
}

constexpr Builtin kWalkingFunctions[] = {
    builtin<array_walk<false>>("array_walk(&$array, $callback, mixed $arg = UNKNOWN): true"),
    builtin<array_walk<true>>("array_walk_recursive(&$array, $callback, mixed $arg = UNKNOWN): true"),
};

} // namespace

void add_walking(Library& library) {
    library.add(kArea, kWalkingFunctions);
}

} // namespace calf::arrays
