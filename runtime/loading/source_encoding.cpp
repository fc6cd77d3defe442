#include "runtime/loading/source_encoding.h"

#include <utility>

#include "runtime/errors/errors.h"
#include "runtime/traces/traces.h"

namespace calf {
namespace {

// UTF-16 text with no tag in it is left alone: a script may include that to print it.
bool is_utf16_script(std::string_view source) {
    using namespace std::string_view_literals;
    // Either byte order has these bytes, and has a NUL beside an ASCII first character.
    constexpr std::string_view kTag = "<\0?\0"sv;
    const std::string_view start = source.substr(0, 2);
    const bool starts_wide = start == "\xFF\xFE" || start == "\xFE\xFF" || start.find('\0') != start.npos;
    return starts_wide && source.find(kTag) != source.npos && source.find("<?") == source.npos;
}

} // namespace

void refuse_utf16(std::string_view source, const String& file) {
    if (!is_utf16_script(source)) return;
    ObjectRef error = make_exception("ParseError", "Cannot run a script in UTF-16: save it as UTF-8");
    set_throwable_location(*error, {file, 1});
    throw_object(std::move(error));
}

} // namespace calf
