#include "library/library.h"
#include "library/standard/files/opening.h"
#include "library/standard/ini/parser.h"
#include "library/standard/strings/text.h"
#include "runtime/binding/library.h"

namespace calf {
namespace ini {
namespace {

Mode checked_mode(int64_t number) {
    const auto mode = static_cast<Mode>(number);
    if (mode < Mode::Normal || mode > Mode::Typed)
        throw_argument_value_error(
            3, "must be one of INI_SCANNER_NORMAL, INI_SCANNER_RAW, or INI_SCANNER_TYPED");
    return mode;
}

Value entries_or_false(ArrayRef entries) {
    return entries ? Value(std::move(entries)) : Value(false);
}

Value parse_ini_string(std::string_view text, bool keeps_sections, int64_t mode) {
    return entries_or_false(parse(until_nul(text), "Unknown", checked_mode(mode), keeps_sections));
}

Value parse_ini_file(files::Path path, bool keeps_sections, int64_t mode_number) {
    if (*path.text() == '\0') throw_argument_value_error(1, "must not be empty");
    const Mode mode = checked_mode(mode_number);
    const Ref<files::Stream> stream = files::open_stream(path, "rb", true);
    if (!stream) return false;
    const StringRef text = stream->read_all();
    stream->close();
    return entries_or_false(parse(*text, path.text(), mode, keeps_sections));
}

#define OPTIONS "bool $process_sections = false, int $scanner_mode = INI_SCANNER_NORMAL): array|false"

constexpr Builtin kFunctions[] = {
    builtin<parse_ini_string>("parse_ini_string(string $ini_string, " OPTIONS),
    builtin<parse_ini_file>("parse_ini_file(string $filename, " OPTIONS),
};

#undef OPTIONS

constexpr BuiltinConstant kConstants[] = {
    {"INI_SCANNER_NORMAL", static_cast<int64_t>(Mode::Normal)},
    {"INI_SCANNER_RAW", static_cast<int64_t>(Mode::Raw)},
    {"INI_SCANNER_TYPED", static_cast<int64_t>(Mode::Typed)},
};

} // namespace
} // namespace ini

void add_ini_builtins(Library& library) {
    library.add("INI files", ini::kFunctions);
    library.add(ini::kConstants);
}

} // namespace calf
