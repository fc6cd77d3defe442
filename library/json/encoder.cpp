#include <algorithm>
#include <cmath>
#include <optional>
#include <string>

#include "library/json/json.h"
#include "library/json/strings.h"
#include "runtime/classes/class_table.h"
#include "runtime/classes/enums.h"
#include "runtime/classes/properties.h"
#include "runtime/errors/errors.h"
#include "runtime/model/callable.h"
#include "runtime/operations/conversions.h"
#include "runtime/values/string_builder.h"

namespace calf::json {
namespace {

class Encoder {
public:
    Encoder(int64_t flags, int64_t max_depth) : flags_(flags), max_depth_(max_depth) {}

    Result run(const Value& value) {
        write(value);
        return {output_.take(), error_};
    }

private:
    enum class Shape : uint8_t { List, Map, Properties };

    void fail(Error error, std::string_view stand_in) {
        error_ = error;
        output_ << stand_in;
        if (!(flags_ & kPartialOutputOnError)) has_stopped_ = true;
    }

    void write(const Value& value) {
        switch (value.type()) {
        case Type::Undef:
        case Type::Null:
            output_ << "null";
            break;
        case Type::False:
            output_ << "false";
            break;
        case Type::True:
            output_ << "true";
            break;
        case Type::Int:
            output_.append_int(value.as_int());
            break;
        case Type::Float:
            write_float(value.as_float());
            break;
        case Type::String:
            write_string(value.as_string());
            break;
        case Type::Array:
            write_array(value.as_array());
            break;
        case Type::Object:
            write_object(value.as_object());
            break;
        case Type::Reference:
            write(value.deref());
            break;
        default:
            fail(Error::UnsupportedType, "null");
        }
    }

    void write_float(double number) {
        if (!std::isfinite(number)) {
            // PHP goes on after this error, so a later one can replace it.
            error_ = Error::InfOrNan;
            output_ << '0';
            return;
        }
        std::string text = float_to_exact_string(number);
        std::replace(text.begin(), text.end(), 'E', 'e');
        output_ << text;
        if ((flags_ & kPreserveZeroFraction) && text.find('.') == std::string::npos) output_ << ".0";
    }

    void write_string(const String& text) {
        if (flags_ & kNumericCheck) {
            const Value number = parse_numeric(text);
            if (number.is_int() || (number.is_float() && std::isfinite(number.as_float()))) {
                write(number);
                return;
            }
        }
        if (!append_quoted(output_, text, flags_)) fail(Error::Utf8, "null");
    }

    void write_array(const Array& array) {
        std::optional<RecursionGuard> guard;
        if (array.may_hold_identity() && guard.emplace(array, RecursionGuard::kJson).is_recursive()) {
            fail(Error::Recursion, "null");
            return;
        }
        write_elements(array, !(flags_ & kForceObject) && array.is_list() ? Shape::List : Shape::Map);
    }

    void write_object(Object& object) {
        const RecursionGuard guard(object, RecursionGuard::kJson);
        if (guard.is_recursive()) {
            fail(Error::Recursion, "null");
        } else if (is_serializable(object)) {
            write_serializable(object);
        } else if (!is_enum_case(object)) {
            write_elements(*exported_properties(object, Visibility::Public), Shape::Properties);
        } else if (const Value* backing = enum_case_value(object)) {
            write(*backing);
        } else {
            fail(Error::NonBackedEnum, "0");
        }
    }

    bool is_serializable(const Object& object) {
        if (object.cls().interfaces.empty()) return false;
        if (!serializable_interface_) serializable_interface_ = &builtin_class("JsonSerializable");
        return object.cls().implements(*serializable_interface_);
    }

    void write_serializable(Object& object) {
        check_native_stack();
        const Value replacement = bound_method(object, "jsonserialize")();
        if (replacement.is_object() && &replacement.as_object() == &object) {
            write_elements(*exported_properties(object, Visibility::Public), Shape::Properties);
        } else {
            write(replacement);
        }
    }

    void write_elements(const Array& elements, Shape shape) {
        check_native_stack();
        output_ << (shape == Shape::List ? '[' : '{');
        ++depth_;
        bool is_first = true;
        for (const auto& [key, value] : elements) {
            const bool is_hidden =
                shape == Shape::Properties && key.is_string() && key.as_string().view().starts_with('\0');
            if (is_hidden) continue;
            if (!is_first) output_ << ',';
            is_first = false;
            start_line();
            if (shape != Shape::List) write_key(key);
            write(value);
            if (has_stopped_) return;
        }
        if (depth_-- > max_depth_) fail(Error::Depth, "");
        if (!is_first) start_line();
        output_ << (shape == Shape::List ? ']' : '}');
    }

    void write_key(ArrayKey key) {
        if (key.is_int()) {
            output_ << '"';
            output_.append_int(key.as_int());
            output_ << '"';
        } else if (!append_quoted(output_, key.as_string(), flags_)) {
            error_ = Error::Utf8;
            output_ << "\"\"";
        }
        output_ << ':';
        if (flags_ & kPrettyPrint) output_ << ' ';
    }

    void start_line() {
        if (!(flags_ & kPrettyPrint)) return;
        output_ << '\n';
        output_.append_repeated(' ', 4 * depth_);
    }

    StringBuilder output_{100};
    int64_t flags_;
    int64_t max_depth_;
    int64_t depth_ = 0;
    const Class* serializable_interface_ = nullptr;
    Error error_ = Error::None;
    bool has_stopped_ = false;
};

} // namespace

Result encode(const Value& value, int64_t flags, int64_t max_depth) {
    return Encoder(flags, max_depth).run(value);
}

} // namespace calf::json
