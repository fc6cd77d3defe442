#include <algorithm>
#include <vector>

#include "library/mbstring/encoding.h"
#include "library/mbstring/tables.h"
#include "library/standard/strings/text.h"
#include "runtime/operations/conversions.h"
#include "runtime/values/utf8_index.h"

// Choosing, checking, detecting and converting encodings.
namespace calf {
namespace {

using Encodings = std::vector<const Encoding*>;

void add_named(Encodings& encodings, std::string_view name, uint32_t argument) {
    if (equals_ignoring_case(name, "auto")) {
        encodings.insert(encodings.end(), {&Encoding::ascii(), &Encoding::utf8()});
        return;
    }
    const Encoding* encoding = Encoding::find(name);
    if (!encoding) throw_argument_value_error(argument, "contains invalid encoding \"{}\"", name);
    encodings.push_back(encoding);
}

// From an array of names, or names separated by commas.
Encodings parse_encodings(const Value& names, uint32_t argument) {
    Encodings encodings;
    if (names.is_array()) {
        for (const Array::Entry& entry : names.as_array()) {
            add_named(encodings, *to_string(entry.value), argument);
        }
    } else if (const std::string_view list = names.as_string(); !list.empty()) {
        for (size_t at = 0, end = 0; at <= list.size(); at = end + 1) {
            end = std::min(list.find(',', at), list.size());
            std::string_view name = list.substr(at, end - at);
            name = name.substr(0, name.find_last_not_of(" \t") + 1);
            add_named(encodings, name.substr(std::min(name.find_first_not_of(" \t"), name.size())), argument);
        }
    }
    if (encodings.empty()) throw_argument_value_error(argument, "must specify at least one encoding");
    return encodings;
}

ArrayRef names_of(const Encodings& encodings) {
    ArrayRef names = Array::make();
    for (const Encoding* encoding : encodings) {
        names->append(encoding->name);
    }
    return names;
}

// The valid candidate that reads `text` as the fewest characters. Unless `is_strict`, PHP stops reading once
// only one candidate is left, so that one wins even if an error follows.
const Encoding* detect(std::string_view text, const Encodings& candidates, bool is_strict) {
    const Encoding* best = nullptr;
    const Encoding* last_to_fail = nullptr;
    size_t longest_valid = 0;
    for (const Encoding* candidate : candidates) {
        if (candidate->name == "8bit") continue; // Not an encoding of text.
        const size_t valid = candidate->valid_prefix_size(text);
        if (valid == text.size() &&
            (!best || candidate->count_characters(text) < best->count_characters(text))) {
            best = candidate;
        }
        // A first byte of UTF-8 is not an error until the next one is read.
        const bool may_go_on = candidate->is_utf8() && utf8_size_from_lead(peek_at(text, valid)) > 1;
        const size_t read = valid + (may_go_on ? 1 : 0);
        if (read >= longest_valid) last_to_fail = read > longest_valid ? candidate : nullptr;
        longest_valid = std::max(longest_valid, read);
    }
    return best || is_strict ? best : last_to_fail;
}

OrFalse<std::string_view> mb_detect_encoding(std::string_view text, const Value& names, bool is_strict) {
    const Encoding* found = detect(
        text, names.is_null() ? multibyte_settings().detection_order : parse_encodings(names, 2), is_strict);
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

Value mb_substitute_character(const Value& choice) {
    using Substitution = MultibyteSettings::Substitution;
    static constexpr std::string_view kNames[] = {"", "none", "long", "entity"};
    MultibyteSettings& settings = multibyte_settings();
    if (choice.is_null()) {
        if (settings.substitution == Substitution::Character) return uint32_t{settings.substitute};
        return kNames[static_cast<size_t>(settings.substitution)];
    }
    if (choice.is_int()) {
        const auto codepoint = static_cast<char32_t>(choice.as_int());
        if (codepoint != choice.as_int() || !is_scalar_value(codepoint))
            throw_argument_value_error(1, "is not a valid codepoint");
        settings.substitute = codepoint;
        settings.substitution = Substitution::Character;
        return true;
    }
    const auto* found = std::find(std::begin(kNames) + 1, std::end(kNames), lowercase(choice.as_string()));
    if (found == std::end(kNames))
        throw_argument_value_error(1, R"(must be "none", "long", "entity" or a valid codepoint)");
    settings.substitution = static_cast<Substitution>(found - kNames);
    return true;
}

bool is_valid(const Value& value, const Encoding& encoding) {
    if (value.is_string() && encoding.is_utf8()) return Utf8Index(value.as_string()).is_valid();
    if (value.is_string()) return encoding.valid_prefix_size(value.as_string()) == value.as_string().size();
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
    const Encoding* source = sources.size() == 1 ? sources[0] : detect(value.as_string(), sources, false);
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

StringRef utf8_encode(const String& text) {
    return convert_encoding(text, Encoding::latin1(), Encoding::utf8());
}

StringRef utf8_decode(std::string_view text) {
    StringBuilder out(text.size());
    while (!text.empty()) {
        const DecodedCharacter character = decode_utf8_greedily(text);
        out << (Encoding::latin1().can_encode(character.codepoint) ? static_cast<char>(character.codepoint)
                                                                   : '?');
        text.remove_prefix(character.size);
    }
    return out.take();
}

constexpr Builtin kConvertingFunctions[] = {
    builtin<mb_internal_encoding>("mb_internal_encoding(?string $encoding = null): string|bool"),
    builtin<mb_list_encodings>("mb_list_encodings(): array"),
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
    builtin<utf8_encode>(
        "utf8_encode(string $string): string "
        "#[Deprecated(since: '8.2', message: 'visit the php.net documentation for various alternatives')]"),
    builtin<utf8_decode>(
        "utf8_decode(string $string): string "
        "#[Deprecated(since: '8.2', message: 'visit the php.net documentation for various alternatives')]"),
};

} // namespace

void add_multibyte_conversion_functions(Library& library) {
    library.add(kUnicodeArea, kConvertingFunctions);
}

} // namespace calf
