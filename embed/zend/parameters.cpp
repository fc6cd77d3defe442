// zend_parse_parameters() and its kin, with PHP 5's rules and warnings.
#include <algorithm>
#include <climits>
#include <cstdarg>
#include <cstring>
#include <string>
#include <string_view>

#include "embed/zend/call.h"
#include "embed/zend/classes.h"
#include "embed/zend/faces.h"
#include "runtime/classes/class_table.h"
#include "runtime/errors/errors.h"
#include "runtime/operations/conversions.h"

using namespace calf;
using namespace calf::zend;

namespace {

constexpr std::string_view kLetters = "lLdbsprahAHoOCfzZ";

// One letter of a format, with its modifiers.
struct Specifier {
    char letter;
    bool is_nullable = false;
    bool separates = false;
};

class Parser {
public:
    Parser(int count, std::string_view format, va_list* targets, bool is_quiet)
        : call_(Call::current()),
          count_(std::min<uint32_t>(count, call_.argument_count())),
          format_(format),
          targets_(targets),
          is_quiet_(is_quiet) {}

    int parse() {
        if (!check_count()) return FAILURE;
        while (!format_.empty()) {
            const Specifier specifier = take_specifier();
            if (specifier.letter == '|') continue;
            if (specifier.letter == '*' || specifier.letter == '+') {
                parse_rest();
            } else if (position_ == count_) {
                skip(specifier);
            } else if (parse_one(specifier)) {
                ++position_;
            } else {
                return FAILURE;
            }
        }
        return SUCCESS;
    }

private:
    template <typename T>
    T& target() {
        return *va_arg(*targets_, T*);
    }

    static uint32_t count_letters(std::string_view format) {
        return std::count_if(format.begin(), format.end(),
                             [](char letter) { return kLetters.find(letter) != std::string_view::npos; });
    }

    bool complain(const std::string& text) const {
        if (!is_quiet_) zend_error(E_WARNING, "%s() %s", running_function_name().c_str(), text.c_str());
        return false;
    }

    bool check_count() const {
        for (const char letter : format_) {
            if (kLetters.find(letter) == std::string_view::npos && std::strchr("|!/*+", letter) == nullptr) {
                return complain(fmt::format("has the unknown type specifier '{}'", letter));
            }
        }
        const std::string_view required = format_.substr(0, format_.find('|'));
        const uint32_t least =
            count_letters(required) + (required.find('+') != std::string_view::npos ? 1 : 0);
        const uint32_t most =
            format_.find_first_of("*+") != std::string_view::npos ? UINT32_MAX : count_letters(format_);
        if (count_ >= least && count_ <= most) return true;
        const uint32_t expected = count_ < least ? least : most;
        const char* bound = least == most ? "exactly" : count_ < least ? "at least" : "at most";
        return complain(fmt::format("expects {} {} parameter{}, {} given", bound, expected,
                                    expected == 1 ? "" : "s", count_));
    }

    Specifier take_specifier() {
        Specifier specifier{format_.front()};
        for (format_.remove_prefix(1); format_.starts_with('!') || format_.starts_with('/');
             format_.remove_prefix(1)) {
            (format_.front() == '!' ? specifier.is_nullable : specifier.separates) = true;
        }
        return specifier;
    }

    // The targets of an argument that was not passed keep their values.
    void skip(Specifier specifier) {
        const bool has_two_targets =
            std::strchr(specifier.is_nullable ? "spOflLdb" : "spOf", specifier.letter) != nullptr;
        va_arg(*targets_, void*);
        if (has_two_targets) va_arg(*targets_, void*);
    }

    void parse_rest() {
        const uint32_t left = count_ - position_;
        const uint32_t taken = left - std::min(left, count_letters(format_));
        auto* places = taken != 0 ? static_cast<zval***>(safe_emalloc(taken, sizeof(zval**), 0)) : nullptr;
        for (uint32_t index = 0; index < taken; ++index) {
            places[index] = &call_.argument(position_++);
        }
        target<zval***>() = places;
        target<int>() = static_cast<int>(taken);
    }

    bool refuse_as(std::string_view expectation) const {
        return complain(fmt::format("expects parameter {} to be {}", position_ + 1, expectation));
    }

    bool refuse(std::string_view type) const {
        return refuse_as(fmt::format("{}, {} given", type, zend_zval_type_name(call_.argument(position_))));
    }

    bool parse_one(Specifier specifier) {
        if (std::strchr("lLdb", specifier.letter) != nullptr) return parse_scalar(specifier);
        zval*& argument = call_.argument(position_);
        if (specifier.separates) SEPARATE_ZVAL_IF_NOT_REF(&argument);
        zval* given = specifier.is_nullable && Z_TYPE_P(argument) == IS_NULL ? nullptr : argument;
        switch (specifier.letter) {
        case 's':
        case 'p':
            return parse_text(given != nullptr ? &argument : nullptr, specifier.letter == 'p');
        case 'h':
        case 'H':
            if (!has_type(given, IS_ARRAY, specifier.letter == 'H')) return refuse("array");
            target<HashTable*>() = given != nullptr ? HASH_OF(given) : nullptr;
            return true;
        case 'C':
            return parse_class(given);
        case 'f':
            return parse_callable(given);
        case 'Z':
            target<zval**>() = given != nullptr ? &argument : nullptr;
            return true;
        default:
            target<zval*>() = given;
            return check_zval(given, specifier.letter);
        }
    }

    static bool has_type(zval* given, int type, bool takes_objects = false) {
        return given == nullptr || Z_TYPE_P(given) == type || (takes_objects && Z_TYPE_P(given) == IS_OBJECT);
    }

    bool check_zval(zval* given, char letter) {
        if (letter == 'z') return true;
        if (letter == 'r') return has_type(given, IS_RESOURCE) || refuse("resource");
        if (letter == 'a' || letter == 'A')
            return has_type(given, IS_ARRAY, letter == 'A') || refuse("array");
        const zend_class_entry* wanted = letter == 'O' ? va_arg(*targets_, zend_class_entry*) : nullptr;
        if (!has_type(given, IS_OBJECT)) return refuse(wanted != nullptr ? wanted->name : "object");
        return given == nullptr || wanted == nullptr || instanceof_function(Z_OBJCE_P(given), wanted) != 0 ||
               refuse(wanted->name);
    }

    // These need no box.
    bool parse_scalar(Specifier specifier) {
        const char letter = specifier.letter;
        const char* type = letter == 'b' ? "boolean" : letter == 'd' ? "double" : "long";
        Value value = call_.argument_value(position_);
        const bool is_null = !value.is_set();
        if (value.type() > Type::String) return refuse(type);
        if (value.is_string() && letter != 'b') {
            const NumericPrefix prefix = parse_numeric_prefix(value.as_string());
            if (prefix.number.is_null()) return refuse(type);
            if (prefix.has_trailing_data) zend_error(E_NOTICE, "A non well formed numeric value encountered");
            value = prefix.number;
        }
        if (letter == 'b') {
            target<zend_bool>() = to_bool(value) ? 1 : 0;
        } else if (letter == 'd') {
            target<double>() = to_float(value);
        } else if (value.is_float()) {
            const double real = value.as_float();
            target<long>() = letter == 'L' ? float_to_int_saturating(real) : float_to_int(real);
        } else {
            target<long>() = to_int(value);
        }
        if (specifier.is_nullable) target<zend_bool>() = is_null ? 1 : 0;
        return true;
    }

    bool parse_text(zval** place, bool is_path) {
        char*& text = target<char*>();
        int& length = target<int>();
        text = nullptr;
        length = 0;
        if (place == nullptr) return true;
        const char* type = is_path ? "a valid path" : "string";
        const Object* object = object_in(*place);
        if (object != nullptr ? object->cls().magic.to_string == nullptr
                              : has_type(*place, IS_ARRAY) || has_type(*place, IS_RESOURCE)) {
            return refuse(type);
        }
        if (Z_TYPE_PP(place) != IS_STRING) {
            const zval* earlier_exception = call_.exception();
            SEPARATE_ZVAL(place);
            convert_to_string(*place);
            if (call_.exception() != earlier_exception) return false;
        }
        text = Z_STRVAL_PP(place);
        length = Z_STRLEN_PP(place);
        return !is_path || std::memchr(text, '\0', length) == nullptr || refuse(type);
    }

    // The target holds the class that it must derive from, or null.
    bool parse_class(zval* given) {
        auto& result = target<zend_class_entry*>();
        const zend_class_entry* base = std::exchange(result, nullptr);
        if (given == nullptr) return true;
        const Value name = value_of(given);
        if (!name.is_string()) return refuse("a valid class name");
        const Class* cls = nullptr;
        if (!attempt([&] { cls = load_class(name.as_string()); })) return false;
        if (base != nullptr && (cls == nullptr || !cls->is_subtype_of(class_of(*base)))) {
            return refuse_as(
                fmt::format("a class name derived from {}, '{}' given", base->name, name.as_string()));
        }
        if (cls == nullptr) return refuse_as(fmt::format("a valid class name, '{}' given", name.as_string()));
        result = &entry_for(*cls);
        return true;
    }

    bool parse_callable(zval* given) {
        auto& call = target<zend_fcall_info>() = empty_fcall_info;
        auto& cache = target<zend_fcall_info_cache>() = empty_fcall_info_cache;
        char* error = nullptr;
        if (given == nullptr || zend_fcall_info_init(given, 0, &call, &cache, nullptr, &error) == SUCCESS)
            return true;
        const std::string expectation = fmt::format("a valid callback, {}", error);
        efree(error);
        return call_.exception() == nullptr && refuse_as(expectation);
    }

    Call& call_;
    const uint32_t count_;
    std::string_view format_; // What is left of it.
    va_list* targets_;
    const bool is_quiet_;
    uint32_t position_ = 0;
};

} // namespace

int zend_parse_parameters(int count, const char* format, ...) {
    va_list targets;
    va_start(targets, format);
    const int status = Parser(count, format, &targets, false).parse();
    va_end(targets);
    return status;
}

int zend_parse_parameters_ex(int flags, int count, const char* format, ...) {
    va_list targets;
    va_start(targets, format);
    const int status = Parser(count, format, &targets, (flags & ZEND_PARSE_PARAMS_QUIET) != 0).parse();
    va_end(targets);
    return status;
}

// In a method, the format's leading "O" is $this.
int zend_parse_method_parameters(int count, zval* self, const char* format, ...) {
    va_list targets;
    va_start(targets, format);
    if (self != nullptr && *format == 'O') {
        ++format;
        *va_arg(targets, zval**) = self;
        const zend_class_entry* wanted = va_arg(targets, zend_class_entry*);
        if (wanted != nullptr && instanceof_function(Z_OBJCE_P(self), wanted) == 0) {
            zend_error(E_CORE_ERROR, "%s() must be called on a %s", running_function_name().c_str(),
                       wanted->name);
        }
    }
    const int status = Parser(count, format, &targets, false).parse();
    va_end(targets);
    return status;
}

int zend_get_parameters_array_ex(int count, zval*** places) {
    Call& call = Call::current();
    if (static_cast<uint32_t>(count) > call.argument_count()) return FAILURE;
    for (int position = 0; position < count; ++position) {
        places[position] = &call.argument(position);
    }
    return SUCCESS;
}

int zend_get_parameters_ex(int count, ...) {
    Call& call = Call::current();
    if (static_cast<uint32_t>(count) > call.argument_count()) return FAILURE;
    va_list targets;
    va_start(targets, count);
    for (int position = 0; position < count; ++position) {
        *va_arg(targets, zval***) = &call.argument(position);
    }
    va_end(targets);
    return SUCCESS;
}

void zend_wrong_param_count() {
    zend_error(E_WARNING, "Wrong parameter count for %s()", running_function_name().c_str());
}
