// Prints traces. A script can put anything in one through unserialize(), so nothing is assumed.
#include "runtime/diagnostics/trace_text.h"
#include "runtime/classes/enums.h"
#include "runtime/errors/errors.h"
#include "runtime/model/runtime.h"
#include "runtime/operations/conversions.h"

namespace calf {
namespace {

std::string escape_bytes(std::string_view bytes) {
    constexpr std::string_view kSpecial = "\n\r\t\f\v\\\x1B";
    constexpr std::string_view kLetters = "nrtfv\\e";
    std::string escaped;
    for (const char byte : bytes) {
        if (const size_t index = kSpecial.find(byte); index != std::string_view::npos) {
            escaped += {'\\', kLetters[index]};
        } else if (byte < ' ' || byte > '~') {
            escaped += fmt::format("\\x{:02X}", static_cast<unsigned char>(byte));
        } else {
            escaped += byte;
        }
    }
    return escaped;
}

std::string describe_value(const Value& argument) {
    if (argument.is_array()) return "Array";
    if (argument.is_resource()) return std::string(*to_string(argument));
    if (!argument.is_object() || is_enum_case(argument.as_object())) return describe_scalar(argument);
    return fmt::format("Object({})", type_name(argument));
}

void append_location(std::string& text, const Array& entry) {
    const Value* file = entry.find("file");
    if (file == nullptr) {
        text += "[internal function]: ";
    } else if (!file->is_string()) {
        warning("File name is not a string");
        text += "[unknown file]: ";
    } else {
        const Value* line = entry.find("line");
        if (line != nullptr && !line->is_int()) warning("Line is not an int");
        text += fmt::format("{}({}): ", file->as_string(),
                            line != nullptr && line->is_int() ? line->as_int() : 0);
    }
}

void append_name(std::string& text, const Array& entry) {
    for (const std::string_view key : {"class", "type", "function"}) {
        const Value* part = entry.find(key);
        if (part == nullptr) continue;
        if (!part->is_string()) warning("Value for {} is not a string", key);
        text += part->is_string() ? part->as_string().c_str() : "[unknown]";
    }
}

void append_arguments(std::string& text, const Array& entry) {
    const Value* arguments = entry.find("args");
    if (arguments == nullptr) return;
    if (!arguments->is_array()) {
        warning("args element is not an array");
        return;
    }
    std::string_view separator;
    for (const auto [key, argument] : arguments->as_array()) {
        text += std::exchange(separator, ", ");
        if (key.is_string()) text += fmt::format("{}: ", key.as_string());
        text += describe_value(argument.deref());
    }
}

} // namespace

std::string describe_scalar(const Value& value) {
    if (!value.is_set()) return "NULL";
    if (value.is_bool()) return value.is_true() ? "true" : "false";
    if (value.is_object()) return fmt::format("{}::{}", type_name(value), enum_case_name(value.as_object()));
    if (value.is_int()) return std::to_string(value.as_int());
    if (value.is_float()) {
        const std::string text = float_to_string(value.as_float());
        return text.find_first_of(".N") == std::string::npos ? text + ".0" : text;
    }
    const auto limit = static_cast<size_t>(runtime().settings.get_int("zend.exception_string_param_max_len"));
    const std::string_view text = value.as_string();
    return fmt::format("'{}{}'", escape_bytes(text.substr(0, limit)), text.size() > limit ? "..." : "");
}

std::string format_trace(const Array& trace, bool ends_in_main) {
    const ArrayRef held = trace;
    std::string text;
    size_t number = 0;
    for (const auto [key, entry] : trace) {
        if (!entry.is_array()) {
            warning("Expected array for frame {}", key.as_int());
            continue;
        }
        text += fmt::format("#{} ", number++);
        append_location(text, entry.as_array());
        append_name(text, entry.as_array());
        text += '(';
        append_arguments(text, entry.as_array());
        text += ")\n";
    }
    if (ends_in_main) text += fmt::format("#{} {{main}}", number);
    return text;
}

} // namespace calf
