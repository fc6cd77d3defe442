#include "library/standard/variables/printing.h"
#include "library/standard/variables/property_names.h"
#include "runtime/classes/enums.h"
#include "runtime/classes/properties.h"
#include "runtime/errors/errors.h"
#include "runtime/operations/conversions.h"
#include "runtime/values/string_builder.h"

namespace calf {
namespace {

constexpr size_t kPrintRIndent = 4;

class ReadablePrinter {
public:
    void print(const Value& slot, size_t indent) {
        check_native_stack();
        const Value& value = slot.deref();
        if (value.is_array()) return print_array(value.as_array(), indent);
        if (value.is_object()) return print_object(value.as_object(), indent);
        out_ << *to_string(value);
    }

    StringRef take() { return out_.take(); }

private:
    enum class Keys : uint8_t { Plain, Mangled };

    void print_array(const Array& array, size_t indent) {
        out_ << "Array\n";
        const RecursionGuard guard(array, RecursionGuard::kDump);
        if (guard.is_recursive() && array.may_hold_identity()) {
            out_ << " *RECURSION*";
            return;
        }
        print_table(array, Keys::Plain, indent);
    }

    void print_object(Object& object, size_t indent) {
        out_ << object.cls().display_name() << (is_enum_case(object) ? " Enum" : " Object");
        if (is_enum_case(object) && is_backed_enum(object.cls())) {
            out_ << ':' << type_name(*enum_case_value(object));
        }
        out_ << '\n';
        const RecursionGuard guard(object, RecursionGuard::kDump);
        if (guard.is_recursive()) {
            out_ << " *RECURSION*";
            return;
        }
        print_table(*debug_properties(object), Keys::Mangled, indent);
    }

    void print_table(const Array& table, Keys keys, size_t indent) {
        out_.append_repeated(' ', indent);
        out_ << "(\n";
        for (const auto [key, value] : table) {
            out_.append_repeated(' ', indent + kPrintRIndent);
            out_ << '[';
            print_key(key, keys);
            out_ << "] => ";
            print(value, indent + 2 * kPrintRIndent);
            out_ << '\n';
        }
        out_.append_repeated(' ', indent);
        out_ << ")\n";
    }

    void print_key(ArrayKey key, Keys keys) {
        if (key.is_int()) return out_.append_int(key.as_int());
        const auto [name, owner] = keys == Keys::Mangled ? unmangle_for_display(key.as_string())
                                                         : UnmangledName{.name = key.as_string()};
        out_ << name;
        if (owner == "*") {
            out_ << ":protected";
        } else if (!owner.empty()) {
            out_ << ':' << owner << ":private";
        }
    }

    StringBuilder out_;
};

} // namespace

StringRef print_r_text(const Value& value) {
    ReadablePrinter printer;
    printer.print(value, 0);
    return printer.take();
}

} // namespace calf
