#include "library/iconv/conversion.h"

#include "library/standard/strings/text.h"
#include "library/text/default_charset.h"
#include "runtime/errors/errors.h"
#include "runtime/support/utf8_locale.h"

namespace calf::charsets {

bool check_name(std::string_view name) {
    constexpr size_t kNameLimit = 64;
    if (name.size() < kNameLimit) return true;
    function_warning("Encoding parameter exceeds the maximum allowed length of {} characters", kNameLimit);
    return false;
}

std::optional<std::string> charset_argument(std::optional<std::string_view> name) {
    if (!name) return configured_charset();
    if (!check_name(*name)) return std::nullopt;
    return std::string(*name);
}

Conversion::Conversion(std::string_view from, std::string_view to)
    : converter_(from, to),
      ignores_illegal_(lowercase(to).find("/ignore") != kNotFound),
      transliterates_(lowercase(to).find("/translit") != kNotFound) {}

Converter::Outcome Conversion::convert(std::string_view& input, StringBuilder& out) {
    // The locale has the table of look-alikes, and that of "C" is nearly empty.
    std::optional<Utf8Locale> locale;
    if (transliterates_) locale.emplace();
    while (true) {
        const size_t size = input.size();
        const Converter::Outcome outcome = converter_.convert(input, out);
        if (outcome != Converter::Outcome::Illegal || !ignores_illegal_) return outcome;
        // The C library reports what it has skipped as an error, too.
        if (input.size() == size) input.remove_prefix(1);
    }
}

void warn_of_wrong_charset(std::string_view from, std::string_view to) {
    function_warning(R"(Wrong encoding, conversion from "{}" to "{}" is not allowed)", until_nul(from),
                     until_nul(to));
}

bool check_outcome(Converter::Outcome outcome) {
    if (outcome == Converter::Outcome::Done) return true;
    notice("{}(): Detected an {} character in input string", running_function_name(),
           outcome == Converter::Outcome::Illegal ? "illegal" : "incomplete multibyte");
    return false;
}

StringRef convert_text(std::string_view text, std::string_view from, std::string_view to) {
    Conversion conversion(from, to);
    if (!conversion.is_open()) {
        warn_of_wrong_charset(from, to);
        return nullptr;
    }
    StringBuilder out(text.size());
    if (!check_outcome(conversion.convert(text, out))) return nullptr;
    conversion.finish(out);
    return out.take();
}

} // namespace calf::charsets
