#include <algorithm>

#include "library/standard/strings/tables.h"
#include "runtime/operations/operators.h"
#include "runtime/values/ascii.h"

// Counting up and down in letters and digits.
namespace calf {
namespace {

void check_steppable(std::string_view text) {
    if (text.empty()) throw_argument_value_error(1, "must not be empty");
    if (!std::all_of(text.begin(), text.end(), [](char byte) { return is_alpha(byte) || is_digit(byte); })) {
        throw_argument_value_error(1, "must be composed only of alphanumeric ASCII characters");
    }
}

StringRef str_increment(const String& text) {
    check_steppable(text);
    return next_string(text);
}

StringRef str_decrement(std::string_view text) {
    check_steppable(text);
    if (text.front() == '0' || text == "a" || text == "A") {
        throw_argument_value_error(1, "\"{}\" is out of decrement range", text);
    }
    std::string previous(text);
    for (size_t at = previous.size(); at-- > 0;) {
        char& byte = previous[at];
        if (byte != '0' && to_lower(byte) != 'a') {
            --byte;
            const bool has_leading_zero = previous.size() > 1 && previous.front() == '0';
            return String::make(std::string_view(previous).substr(has_leading_zero ? 1 : 0));
        }
        byte = static_cast<char>(byte == '0' ? '9' : byte + ('z' - 'a'));
    }
    return String::make(std::string_view(previous).substr(1)); // The first place had to borrow too.
}

constexpr Builtin kSteppingFunctions[] = {
    builtin<str_increment>("str_increment(string $string): string"),
    builtin<str_decrement>("str_decrement(string $string): string"),
};

} // namespace

void add_stepping_functions(Library& library) {
    library.add(kStringsArea, kSteppingFunctions);
}

} // namespace calf
