#include <cstdlib>

#include "library/mbstring/encoding.h"
#include "library/mbstring/tables.h"
#include "library/text/default_charset.h"
#include "runtime/settings/extensions.h"

// The ini settings that stand for mb_internal_encoding() and mb_substitute_character().
namespace calf {
namespace {

bool accept_internal_encoding(std::string_view name) {
    const std::string origin = core().frame != nullptr ? running_function_name() + "()" : "PHP Startup";
    deprecated("{}: Use of mbstring.internal_encoding is deprecated", origin);
    const Encoding* encoding = Encoding::find(name.empty() ? configured_charset() : name);
    if (!encoding) warning("{}: Unknown encoding \"{}\" in ini setting", origin, name);
    multibyte_settings().internal_encoding = encoding ? encoding : &Encoding::utf8();
    return true;
}

bool accept_substitute(std::string_view choice) {
    MultibyteSettings& settings = multibyte_settings();
    if (settings.choose_substitution(choice)) return true;
    settings.substitution = MultibyteSettings::Substitution::Character;
    const std::string digits(choice);
    char* end = nullptr;
    const auto codepoint = static_cast<char32_t>(std::strtol(digits.c_str(), &end, 0));
    if (*end == '\0') settings.substitute = digits.empty() ? '?' : codepoint;
    return true;
}

} // namespace

void add_multibyte_settings() {
    auto& settings = Extensions::current().settings;
    settings.emplace("mbstring.internal_encoding", Extensions::Setting{"", true, accept_internal_encoding});
    settings.emplace("mbstring.substitute_character", Extensions::Setting{"", true, accept_substitute});
}

} // namespace calf
