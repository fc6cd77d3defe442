#include <algorithm>
#include <climits>
#include <clocale>

#include "library/standard/strings/tables.h"
#include "library/standard/strings/text.h"
#include "runtime/classes/type_checks.h"
#include "runtime/model/runtime.h"
#include "runtime/operations/conversions.h"

// The C locale is the only one.
namespace calf {
namespace {

// An empty name asks for the environment's locale, and "0" for the current one.
bool names_c_locale(const Value& locale) {
    constexpr size_t kLongestName = 254;
    const StringRef name = to_string(locale);
    if (name->size() > kLongestName) function_warning("Specified locale name is too long");
    return name->is_empty() || name->view() == "0" || name->view() == "C" || name->view() == "POSIX";
}

bool offers_c_locale(const Value& locales) {
    if (!locales.is_array()) return names_c_locale(locales);
    for (const Array::Entry& entry : locales.as_array()) {
        if (names_c_locale(entry.value)) return true;
    }
    return false;
}

// The signature declares no types, but PHP checks them as if it did.
void check_locales(Value& locales, uint32_t number) {
    if (locales.is_array() || locales.is_string() || locales.is_null()) return;
    if (!coerce_scalar(locales, may_be::kString, caller_is_strict())) {
        throw_argument_type_error(number, "must be of type array|string|null, {} given", value_name(locales));
    }
}

OrFalse<StringRef> php_setlocale(int64_t category, const Value& first, Arguments rest) {
    Value locales = first;
    uint32_t number = 2;
    check_locales(locales, number);
    for (Value& more : rest) {
        check_locales(more, ++number);
    }
    const bool is_offered =
        offers_c_locale(locales) || std::any_of(rest.begin(), rest.end(), offers_c_locale);
    if (!is_offered || category < LC_CTYPE || category > LC_IDENTIFICATION) return {};
    return String::character('C');
}

ArrayRef php_localeconv() {
    ArrayRef conventions = Array::make_hash();
    conventions->set("decimal_point", ".");
    for (std::string_view name : {"thousands_sep", "int_curr_symbol", "currency_symbol", "mon_decimal_point",
                                  "mon_thousands_sep", "positive_sign", "negative_sign"}) {
        conventions->set(name, String::empty());
    }
    for (std::string_view name : {"int_frac_digits", "frac_digits", "p_cs_precedes", "p_sep_by_space",
                                  "n_cs_precedes", "n_sep_by_space", "p_sign_posn", "n_sign_posn"}) {
        conventions->set(ArrayKey(*String::make(name)), CHAR_MAX);
    }
    conventions->set("grouping", Array::empty());
    conventions->set("mon_grouping", Array::empty());
    return conventions;
}

constexpr Builtin kLocaleFunctions[] = {
    builtin<php_setlocale>("setlocale(int $category, $locales, ...$rest): string|false"),
    builtin<php_localeconv>("localeconv(): array"),
};

constexpr BuiltinConstant kLocaleConstants[] = {
    {"LC_CTYPE", int64_t{LC_CTYPE}},       {"LC_NUMERIC", int64_t{LC_NUMERIC}},
    {"LC_TIME", int64_t{LC_TIME}},         {"LC_COLLATE", int64_t{LC_COLLATE}},
    {"LC_MONETARY", int64_t{LC_MONETARY}}, {"LC_MESSAGES", int64_t{LC_MESSAGES}},
    {"LC_ALL", int64_t{LC_ALL}},           {"CHAR_MAX", int64_t{CHAR_MAX}},
};

} // namespace

void add_locale_functions(Library& library) {
    library.add(kStringsArea, kLocaleFunctions);
    library.add(kLocaleConstants);
}

} // namespace calf
