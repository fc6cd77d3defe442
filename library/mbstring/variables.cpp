#include "library/mbstring/detection.h"
#include "library/mbstring/plain_text.h"
#include "library/mbstring/tables.h"
#include "library/standard/arrays/property_table.h"
#include "runtime/operations/property_table.h"

// mb_convert_variables(), which changes every string inside its arguments.
namespace calf {
namespace {

// False if the value holds itself.
bool collect_strings(const Value& slot, HeapVector<StringRef>& strings) {
    const Value& value = slot.deref();
    if (value.is_string()) strings.emplace_back(value.as_string());
    if (!value.is_array() && !value.is_object()) return true;
    check_native_stack();
    const RecursionGuard guard(value.as_cell());
    if (guard.is_recursive()) return false;
    const ArrayRef members =
        value.is_array() ? ArrayRef(value.as_array()) : mangled_properties(value.as_object());
    for (const Array::Entry& entry : *members) {
        if (!collect_strings(entry.value, strings)) return false;
    }
    return true;
}

struct VariableConversion {
    const Encoding& from;
    const Encoding& to;

    // An object is changed in place.
    Value converted(const Value& value) const {
        if (value.is_string()) return convert_encoding(value.as_string(), from, to);
        check_native_stack();
        if (value.is_object()) convert_properties(value.as_object());
        if (!value.is_array()) return value;
        ArrayRef copy = value.as_array().copy();
        for (uint32_t at = copy->first_position(); at < copy->end_position(); at = copy->skip_holes(at + 1)) {
            convert_member(copy->lvalue_at(at));
        }
        return copy;
    }

    // A string leaves its reference, so that one which two members share is not converted twice.
    void convert_member(Value& member) const {
        const Value value = member.deref();
        (value.is_string() ? member : member.deref()) = converted(value);
    }

    void convert_properties(Object& object) const {
        if (object.is_lazy()) return;
        const arrays::PropertyTable table(object);
        for (uint32_t at = table.skip_holes(0); at < table.end_position(); at = table.skip_holes(at + 1)) {
            Value& member = table.lvalue_at(at);
            // A typed property stays among those that its reference must satisfy.
            const bool is_typed = member.is_reference() && member.as_reference().is_typed();
            convert_member(is_typed ? member.deref() : member);
        }
    }
};

OrFalse<std::string_view> mb_convert_variables(Frame& frame, const String& target_name,
                                               const Value& source_names, Reference& /*first*/,
                                               Arguments rest) {
    const Encoding& target = Encoding::from_argument(&target_name, 1);
    const Encodings sources = parse_encodings(source_names, 2);
    const Arguments variables(frame.slots() + 2, rest.size() + 1);
    HeapVector<StringRef> strings;
    for (const Value& variable : variables) {
        if (collect_strings(variable, strings)) continue;
        function_warning("Cannot handle recursive references");
        return {};
    }
    const Encoding* source = sources.size() == 1 ? sources[0] : detect_encoding(strings, sources, false);
    if (!source) {
        function_warning("Unable to detect encoding");
        return {};
    }
    for (Value& variable : variables) {
        variable.deref() = VariableConversion{*source, target}.converted(variable.deref());
    }
    return source->name;
}

constexpr Builtin kVariableFunctions[] = {
    builtin<mb_convert_variables>("mb_convert_variables(string $to_encoding, array|string $from_encoding, "
                                  "mixed &$var, mixed &...$vars): string|false"),
};

} // namespace

void add_multibyte_variable_functions(Library& library) {
    library.add(kUnicodeArea, kVariableFunctions);
}

} // namespace calf
