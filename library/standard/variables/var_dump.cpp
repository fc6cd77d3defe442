#include <fmt/format.h>

#include <string>

#include "library/standard/variables/printing.h"
#include "library/standard/variables/property_names.h"
#include "runtime/classes/enums.h"
#include "runtime/classes/lazy_objects.h"
#include "runtime/classes/properties.h"
#include "runtime/errors/errors.h"
#include "runtime/model/runtime.h"
#include "runtime/operations/conversions.h"
#include "runtime/output/output.h"
#include "runtime/traces/traces.h"

namespace calf {
namespace {

constexpr size_t kDumpIndent = 2;

void dump(const Value& slot, size_t indent);
void dump_with_counts(const Value& value, size_t indent);

using Dump = void (*)(const Value& slot, size_t indent);

template <typename... Args>
void echo_line(size_t indent, fmt::format_string<Args...> text, Args&&... args) {
    echo(std::string(indent, ' ') + fmt::vformat(text, fmt::make_format_args(args...)) + '\n');
}

void echo_element_key(ArrayKey key, size_t indent) {
    if (key.is_int()) {
        echo_line(indent, "[{}]=>", key.as_int());
    } else {
        echo_line(indent, "[\"{}\"]=>", key.as_string());
    }
}

void echo_property_key(ArrayKey key, size_t indent) {
    const auto [name, owner] = key.is_string() ? unmangle_for_display(key.as_string()) : UnmangledName{};
    if (owner.empty()) {
        echo_element_key(key, indent);
    } else if (owner == "*") {
        echo_line(indent, "[\"{}\":protected]=>", name);
    } else {
        echo_line(indent, R"(["{}":"{}":private]=>)", name, owner);
    }
}

// `opening` is what follows the size.
void dump_array(const Array& array, std::string_view mark, std::string_view opening, size_t indent,
                Dump dump_element) {
    const RecursionGuard guard(array, RecursionGuard::kDump);
    if (guard.is_recursive() && array.may_hold_identity()) return echo_line(indent, "*RECURSION*");
    echo_line(indent, "{}array({}) {}", mark, array.size(), opening);
    for (const auto [key, element] : array) {
        echo_element_key(key, indent + kDumpIndent);
        dump_element(element, indent + kDumpIndent);
    }
    echo_line(indent, "}}");
}

size_t count_initialized_slots(const Object& object) {
    size_t count = 0;
    for (size_t slot = 0; slot < object.cls().slot_properties.size(); ++slot) {
        if (!object.slots()[slot].is_undef()) ++count;
    }
    return count;
}

void dump_slots(const Object& object, size_t indent, Dump dump_property) {
    expand_trace(object);
    for (const Property* property : object.cls().slot_properties) {
        const Value& value = object.slots()[property->slot];
        if (value.is_undef() && !property->is_typed()) continue;
        echo_property_key(ArrayKey::verbatim(*property->mangled_name), indent);
        if (value.is_undef()) {
            echo_line(indent, "uninitialized({})", property->type.to_string());
        } else {
            dump_property(value, indent);
        }
    }
}

std::string_view laziness_label(Object& object) {
    if (!object.is_lazy()) return "";
    const Laziness* pending = LazyObject(object).pending();
    return pending != nullptr && !pending->is_proxy ? "lazy ghost " : "lazy proxy ";
}

void dump_object(Object& object, std::string_view mark, std::string_view opening, size_t indent,
                 Dump dump_property) {
    const Class& cls = object.cls();
    const RecursionGuard guard(object, RecursionGuard::kDump);
    if (guard.is_recursive()) return echo_line(indent, "*RECURSION*");

    // Only an object that does not choose what to show has its uninitialized properties listed.
    const bool shows_slots =
        cls.magic.debug_info == nullptr && cls.native == nullptr && LazyObject(object).instance() == nullptr;
    ArrayRef table = shows_slots ? object.dynamic_properties : debug_properties(object);
    if (!table) table = Array::empty();
    const size_t count = table->size() + (shows_slots ? count_initialized_slots(object) : 0);

    echo_line(indent, "{}{}object({})#{} ({}) {}", mark, laziness_label(object), cls.display_name(),
              object.id(), count, opening);
    if (shows_slots) dump_slots(object, indent + kDumpIndent, dump_property);
    for (const auto [key, value] : *table) {
        echo_property_key(key, indent + kDumpIndent);
        dump_property(value, indent + kDumpIndent);
    }
    echo_line(indent, "}}");
}

void check_dump_depth(size_t indent) {
    // The indentation makes the output quadratic in the depth, and no memory limit stops that.
    constexpr size_t kMaxDepth = 10'000;
    if (indent > 2 * kMaxDepth)
        fatal_error("{}(): Maximum depth of {} exceeded", running_function_name(), kMaxDepth);
    check_native_stack();
}

void dump(const Value& slot, size_t indent) {
    check_dump_depth(indent);
    const std::string_view mark = slot.deref_if_sole().is_reference() ? "&" : "";
    const Value& value = slot.deref();
    switch (value.type()) {
    case Type::False:
    case Type::True:
        return echo_line(indent, "{}bool({})", mark, value.is_true());
    case Type::Int:
        return echo_line(indent, "{}int({})", mark, value.as_int());
    case Type::Float:
        return echo_line(indent, "{}float({})", mark, float_to_exact_string(value.as_float()));
    case Type::String:
        return echo_line(indent, "{}string({}) \"{}\"", mark, value.as_string().size(), value.as_string());
    case Type::Array:
        return dump_array(value.as_array(), mark, "{", indent, dump);
    case Type::Object: {
        Object& object = value.as_object();
        if (!is_enum(object.cls())) return dump_object(object, mark, "{", indent, dump);
        return echo_line(indent, "{}enum({}::{})", mark, *object.cls().name, enum_case_name(object));
    }
    case Type::Resource: {
        const auto& resource = value.as<Resource>();
        return echo_line(indent, "{}resource({}) of type ({})", mark, resource.id, resource.kind());
    }
    default:
        return echo_line(indent, "{}NULL", mark);
    }
}

bool is_interned(const String& text) {
    return text.size() <= 1 || &runtime().interned.borrow(text) == &text;
}

void dump_with_counts(const Value& value, size_t indent) {
    if (!value.is_counted()) return dump(value, indent);
    check_dump_depth(indent);
    const std::string count = fmt::format("refcount({})", value.as_cell().refcount);
    switch (value.type()) {
    case Type::String: {
        const String& text = value.as_string();
        return echo_line(indent, "string({}) \"{}\" {}", text.size(), text,
                         is_interned(text) ? "interned" : count);
    }
    case Type::Array: {
        const Array& array = value.as_array();
        const std::string opening = (array.is_packed() && !array.is_empty() ? "packed " : "") + count + '{';
        const bool is_interned = &array == Array::empty().get();
        return dump_array(array, "", is_interned ? "interned {" : opening, indent, dump_with_counts);
    }
    case Type::Object:
        return dump_object(value.as_object(), "", count + '{', indent, dump_with_counts);
    case Type::Resource: {
        const auto& resource = value.as<Resource>();
        return echo_line(indent, "resource({}) of type ({}) {}", resource.id, resource.kind(), count);
    }
    default:
        echo_line(indent, "reference {} {{", count);
        dump_with_counts(value.deref(), indent + kDumpIndent);
        return echo_line(indent, "}}");
    }
}

} // namespace

void var_dump(const Value& value) {
    dump(value, 0);
}

void debug_zval_dump(const Value& value) {
    dump_with_counts(value, 0);
}

} // namespace calf
