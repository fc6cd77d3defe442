#include "library/library.h"
#include "library/standard/files/opening.h"
#include "library/standard/ini/parser.h"
#include "library/standard/strings/text.h"
#include "runtime/binding/library.h"

namespace calf {
namespace ini {
namespace {

Value parse_in_mode(std::string_view text, std::string_view file_name, bool keeps_sections, int64_t number) {
    const auto mode = static_cast<Mode>(number);
    if (mode < Mode::Normal || mode > Mode::Typed) {
        warning("Invalid scanner mode");
        return false;
    }
    ArrayRef entries = parse(text, file_name, mode, keeps_sections ? Shape::Sections : Shape::Flat);
    return entries ? Value(std::move(entries)) : Value(false);
}

Value parse_ini_string(std::string_view text, bool keeps_sections, int64_t mode) {
    return parse_in_mode(until_nul(text), "Unknown", keeps_sections, mode);
}

Value parse_ini_file(files::Path path, bool keeps_sections, int64_t mode) {
    if (*path.text() == '\0') throw_argument_value_error(1, "must not be empty");
    const Ref<files::Stream> stream = files::open_stream(path, "rb", true);
    if (!stream) return false;
    const StringRef text = stream->read_all();
    stream->close();
    return parse_in_mode(*text, path.text(), keeps_sections, mode);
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
