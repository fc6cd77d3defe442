// mb_split(), on PCRE2 in the place of Oniguruma. Their syntaxes differ only in rare forms.
#include "library/core/borrowed_functions.h"
#include "library/mbstring/encoding.h"
#include "library/mbstring/tables.h"
#include "runtime/model/runtime.h"

namespace calf {
namespace {

struct RegexEncoding {
    const Encoding* chosen = &Encoding::utf8();
};

Value mb_regex_encoding(const String* name) {
    const Encoding*& chosen = runtime().state<RegexEncoding>().chosen;
    if (name == nullptr) return chosen->name;
    chosen = &Encoding::from_argument(name, 1);
    return true;
}

// An empty match splits nothing.
Value mb_split(const String& given_pattern, const String& text, int64_t limit) {
    const std::string_view encoding = runtime().state<RegexEncoding>().chosen->name;
    if (!borrow("mb_check_encoding", {text, encoding}).is_true()) return false;
    const auto in_utf8 = [&](const String& own) {
        return borrow("mb_convert_encoding", {own, "UTF-8", encoding});
    };
    const std::string pattern = fmt::format("\1(*NOTEMPTY){}\1um", in_utf8(given_pattern).as_string());
    const Value parts = borrow("preg_split", {pattern, in_utf8(text), limit == 0 ? 1 : limit, 0});
    return parts.is_array() ? borrow("mb_convert_encoding", {parts, encoding, "UTF-8"}) : parts;
}

constexpr Builtin kSplittingFunctions[] = {
    builtin<mb_regex_encoding>("mb_regex_encoding(?string $encoding = null): string|bool"),
    builtin<mb_split>("mb_split(string $pattern, string $string, int $limit = -1): array|false"),
};

} // namespace

void add_multibyte_splitting_functions(Library& library) {
    library.add(kUnicodeArea, kSplittingFunctions);
}

} // namespace calf
