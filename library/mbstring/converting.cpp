#include <algorithm>
#include <vector>

#include "library/mbstring/detection.h"
#include "library/mbstring/plain_text.h"
#include "library/mbstring/tables.h"
#include "library/standard/strings/text.h"
#include "runtime/operations/conversions.h"
#include "runtime/values/ascii.h"

// Choosing, checking, detecting and converting encodings.
namespace calf {
namespace {

ArrayRef names_of(const Encodings& encodings) {
    ArrayRef names = Array::make();
    for (const Encoding* encoding : encodings) {
        names->append(encoding->name);
    }
    return names;
}

OrFalse<std::string_view> mb_detect_encoding(const String& text, const Value& names, bool is_strict) {
    const StringRef texts[] = {text};
    const Encoding* found = detect_encoding(
        texts, names.is_null() ? multibyte_settings().detection_order : parse_encodings(names, 2), is_strict);
    if (!found) return {};
    return found->name;
}

Value mb_detect_order(const Value& names) {
    Encodings& order = multibyte_settings().detection_order;
    if (names.is_null()) return names_of(order);
    order = parse_encodings(names, 1);
    return true;
}

Value mb_internal_encoding(const String* name) {
    const Encoding& encoding = Encoding::from_argument(name, 1);
    multibyte_settings().internal_encoding = &encoding;
    return name ? Value(true) : Value(encoding.name);
}

ArrayRef mb_list_encodings() {
    ArrayRef names = Array::make();
    for (const Encoding& encoding : Encoding::all()) {
        names->append(encoding.name);
    }
    return names;
}

ArrayRef mb_encoding_aliases(const String& name) {
    ArrayRef names = Array::make();
    for (std::string_view rest = Encoding::from_argument(&name, 1).aliases; !rest.empty();) {
        const std::string_view alias = rest.substr(0, rest.find(' '));
        names->append(alias);
        rest.remove_prefix(std::min(alias.size() + 1, rest.size()));
    }
    return names;
}

Value mb_substitute_character(const Value& choice) {
    using Substitution = MultibyteSettings::Substitution;
    MultibyteSettings& settings = multibyte_settings();
    if (choice.is_null()) {
        if (settings.substitution == Substitution::Character) return uint32_t{settings.substitute};
        return MultibyteSettings::kSubstitutionNames[static_cast<size_t>(settings.substitution)];
    }
    if (choice.is_int()) {
        const auto codepoint = static_cast<char32_t>(choice.as_int());
        if (codepoint != choice.as_int() || !is_scalar_value(codepoint))
            throw_argument_value_error(1, "is not a valid codepoint");
        settings.substitute = codepoint;
        settings.substitution = Substitution::Character;
        return true;
    }
    if (!settings.choose_substitution(choice.as_string()))
        throw_argument_value_error(1, R"(must be "none", "long", "entity" or a valid codepoint)");
    return true;
}

bool is_valid(const Value& value, const Encoding& encoding) {
    if (value.is_string()) return PlainText(value.as_string(), encoding).is_valid();
    if (!value.is_array()) return !value.is_object() && !value.is_resource();
    check_native_stack();
    const RecursionGuard guard(value.as_array());
    if (guard.is_recursive()) {
        function_warning("Cannot not handle circular references");
        return false;
    }
    for (const auto& [key, element] : value.as_array()) {
        if (!is_valid(key.to_value(), encoding) || !is_valid(element.deref(), encoding)) return false;
    }
    return true;
}

// Libraries take this function for the sign that mbstring is there. calf has no settings for mail or HTTP.
Value mb_get_info(std::string_view topic) {
    ArrayRef facts = Array::make_hash();
    facts->set("internal_encoding", mb_internal_encoding(nullptr));
    facts->set("detect_order", mb_detect_order({}));
    facts->set("substitute_character", mb_substitute_character({}));
    if (equals_ignoring_case(topic, "all")) return facts;
    if (const Value* fact = facts->find(lowercase(topic))) return *fact;
    function_warning("argument #1 ($type) must be a valid type");
    return false;
}

bool mb_check_encoding(const Value& value, const String* encoding_name) {
    const Encoding& encoding = Encoding::from_argument(encoding_name, 2);
    if (value.is_null())
        deprecated("mb_check_encoding(): Calling mb_check_encoding() without argument is deprecated");
    return is_valid(value, encoding);
}

// Undef, after a warning, if it cannot be converted.
Value convert(const Value& value, const Encodings& sources, const Encoding& target);

Value convert_array(const Array& array, const Encodings& sources, const Encoding& target) {
    check_native_stack();
    const RecursionGuard guard(array);
    if (guard.is_recursive()) {
        function_warning("Cannot convert recursively referenced values");
        return Array::empty();
    }
    ArrayRef converted = Array::make(array.size());
    for (const Array::Entry& entry : array) {
        const Value key = convert(entry.key.to_value(), sources, target);
        Value element = key.is_undef() ? key : convert(Value(entry.value.deref()), sources, target);
        if (!element.is_undef()) converted->set(*to_array_key(key), std::move(element));
    }
    return converted;
}

Value convert(const Value& value, const Encodings& sources, const Encoding& target) {
    if (value.is_array()) return convert_array(value.as_array(), sources, target);
    if (value.is_object() || value.is_resource()) {
        function_warning("Object is not supported");
        return Value::undef();
    }
    if (!value.is_string()) return value;
    const StringRef texts[] = {value.as_string()};
    const Encoding* source = sources.size() == 1 ? sources[0] : detect_encoding(texts, sources, false);
    if (source) return convert_encoding(value.as_string(), *source, target);
    function_warning("Unable to detect character encoding");
    return Value::undef();
}

Value mb_convert_encoding(const Value& value, const String& target_name, const Value& source_names) {
    const Encoding& target = Encoding::from_argument(&target_name, 2);
    const Encodings sources = source_names.is_null() ? Encodings{multibyte_settings().internal_encoding}
                                                     : parse_encodings(source_names, 3);
    const Value converted = convert(value, sources, target);
    return converted.is_undef() ? Value(false) : converted;
}

StringRef mb_scrub(const String& text, const String* encoding_name) {
    const Encoding& encoding = Encoding::from_argument(encoding_name, 2);
    return convert_encoding(text, encoding, encoding);
}

constexpr Builtin kConvertingFunctions[] = {
    builtin<mb_internal_encoding>("mb_internal_encoding(?string $encoding = null): string|bool"),
    builtin<mb_get_info>("mb_get_info(string $type = 'all'): array|string|int|false|null"),
    builtin<mb_list_encodings>("mb_list_encodings(): array"),
    builtin<mb_encoding_aliases>("mb_encoding_aliases(string $encoding): array"),
    builtin<mb_detect_order>("mb_detect_order(array|string|null $encoding = null): array|bool"),
    builtin<mb_substitute_character>(
        "mb_substitute_character(string|int|null $substitute_character = null): string|int|bool"),
    builtin<mb_check_encoding>(
        "mb_check_encoding(array|string|null $value = null, ?string $encoding = null): bool"),
    builtin<mb_detect_encoding>("mb_detect_encoding(string $string, array|string|null $encodings = null, "
                                "bool $strict = false): string|false"),
    builtin<mb_convert_encoding>("mb_convert_encoding(array|string $string, string $to_encoding, "
                                 "array|string|null $from_encoding = null): array|string|false"),
    builtin<mb_scrub>("mb_scrub(string $string, ?string $encoding = null): string"),
};

} // namespace

void add_multibyte_conversion_functions(Library& library) {
    library.add(kUnicodeArea, kConvertingFunctions);
}

} // namespace calf
