#include <string>

#include "library/standard/variables/printing.h"
#include "library/standard/variables/property_names.h"
#include "runtime/classes/enums.h"
#include "runtime/classes/properties.h"
#include "runtime/errors/errors.h"
#include "runtime/operations/conversions.h"
#include "runtime/values/string_builder.h"

namespace calf {
namespace {

constexpr size_t kExportIndent = 2;

class Exporter {
public:
    void write(const Value& slot, size_t indent) {
        check_native_stack();
        const Value& value = slot.deref();
        switch (value.type()) {
        case Type::False:
            out_ << "false";
            break;
        case Type::True:
            out_ << "true";
            break;
        case Type::Int:
            write_int(value.as_int());
            break;
        case Type::Float:
            write_float(value.as_float());
            break;
        case Type::String:
            write_string(value.as_string());
            break;
        case Type::Array:
        case Type::Object:
            write_container(value, indent);
            break;
        default:
            out_ << "NULL";
            break;
        }
    }

    StringRef take() { return out_.take(); }

private:
    void write_int(int64_t number) {
        // The digits of the lowest int would read back as a float.
        if (number != INT64_MIN) return out_.append_int(number);
        out_.append_int(number + 1);
        out_ << "-1";
    }

    void write_float(double number) {
        const std::string text = float_to_exact_string(number);
        out_ << text;
        if (text.find_first_not_of("-0123456789") == std::string::npos) out_ << ".0";
    }

    void write_string(std::string_view text, bool spells_out_nul = true) {
        out_ << '\'';
        for (const char byte : text) {
            if (byte == '\'' || byte == '\\') out_ << '\\';
            if (byte == '\0' && spells_out_nul) {
                out_ << R"(' . "\0" . ')";
            } else {
                out_ << byte;
            }
        }
        out_ << '\'';
    }

    void write_container(const Value& value, size_t indent) {
        const RecursionGuard guard(value.as_cell(), RecursionGuard::kExport);
        if (guard.is_recursive()) {
            out_ << "NULL";
            return warning("var_export does not handle circular references");
        }
        if (indent != 0) out_ << '\n';
        out_.append_repeated(' ', indent);
        if (value.is_array()) return write_array(value.as_array(), indent);
        write_object(value.as_object(), indent);
    }

    void write_array(const Array& array, size_t indent) {
        out_ << "array (\n";
        for (const auto [key, element] : array) {
            out_.append_repeated(' ', indent + kExportIndent);
            key.is_int() ? out_.append_int(key.as_int()) : write_string(key.as_string());
            write_entry_value(element, indent);
        }
        out_.append_repeated(' ', indent);
        out_ << ')';
    }

    void write_object(Object& object, size_t indent) {
        const String& class_name = *object.cls().name;
        if (is_enum_case(object)) {
            out_ << '\\' << class_name << "::" << enum_case_name(object);
            return;
        }
        const bool is_plain = class_name.view() == "stdClass";
        if (is_plain) {
            out_ << "(object) array(\n";
        } else {
            out_ << '\\' << class_name << "::__set_state(array(\n";
        }
        const ArrayRef properties = exported_properties(object, Visibility::Private);
        for (const auto [key, value] : *properties) {
            out_.append_repeated(' ', indent + kExportIndent + 1);
            key.is_int() ? out_.append_int(key.as_int())
                         : write_string(unmangle_for_display(key.as_string()).name, false);
            write_entry_value(value, indent);
        }
        out_.append_repeated(' ', indent);
        out_ << (is_plain ? ")" : "))");
    }

    void write_entry_value(const Value& value, size_t indent) {
        out_ << " => ";
        write(value, indent + kExportIndent);
        out_ << ",\n";
    }

    StringBuilder out_;
};

} // namespace

StringRef var_export_text(const Value& value) {
    Exporter exporter;
    exporter.write(value, 0);
    return exporter.take();
}

} // namespace calf
