#include "library/library.h"
#include "library/standard/frameless.h"
#include "library/standard/strings/text.h"
#include "runtime/binding/library.h"
#include "runtime/operations/conversions.h"

namespace calf {
namespace {

constexpr bool is_visible(char byte) {
    return is_printable(byte) && byte != ' ';
}
constexpr bool is_punctuation(char byte) {
    return is_visible(byte) && !is_alphanumeric(byte);
}

// An int stands for a byte if it can, and otherwise for its digits.
bool is_in_class(const Value& value, bool (*is_member)(char)) {
    deprecated("{}(): Argument of type {} will be interpreted as string in the future",
               running_function_name(), type_name(value));
    if (!value.is_int()) return false;
    const int64_t number = value.as_int();
    if (number >= -128 && number <= 255) return is_member(static_cast<char>(number));
    return is_member('0') && (number > 0 || is_member('-'));
}

template <bool (*IsMember)(char)>
bool has_only_members(std::string_view text) {
    static constexpr ByteSet kMembers = ByteSet::where(IsMember);
    return !text.empty() && kMembers.skip_members(text) == text.size();
}

template <bool (*IsMember)(char)>
bool test_value(const Value& value) {
    return value.is_string() ? has_only_members<IsMember>(value.as_string()) : is_in_class(value, IsMember);
}

template <bool (*IsMember)(char)>
bool quick_test(const Value* arguments, Value& result) {
    return arguments[0].is_string() && give(result, has_only_members<IsMember>(arguments[0].as_string()));
}

template <bool (*IsMember)(char)>
constexpr Builtin ctype(std::string_view signature) {
    return builtin<test_value<IsMember>>(signature).template frameless<quick_test<IsMember>>();
}

constexpr Builtin kCtypeFunctions[] = {
    ctype<is_alphanumeric>("ctype_alnum(mixed $text): bool"),
    ctype<is_alpha>("ctype_alpha(mixed $text): bool"),
    ctype<is_control>("ctype_cntrl(mixed $text): bool"),
    ctype<is_digit>("ctype_digit(mixed $text): bool"),
    ctype<is_lower>("ctype_lower(mixed $text): bool"),
    ctype<is_visible>("ctype_graph(mixed $text): bool"),
    ctype<is_printable>("ctype_print(mixed $text): bool"),
    ctype<is_punctuation>("ctype_punct(mixed $text): bool"),
    ctype<is_space>("ctype_space(mixed $text): bool"),
    ctype<is_upper>("ctype_upper(mixed $text): bool"),
    ctype<is_hex_digit>("ctype_xdigit(mixed $text): bool"),
};

} // namespace

void add_ctype_builtins(Library& library) {
    library.add("ctype", kCtypeFunctions);
}

} // namespace calf
