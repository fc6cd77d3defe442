#include "engine/command/ini_values.h"

#include "library/standard/ini/parser.h"
#include "runtime/errors/guarded.h"
#include "runtime/errors/thrown_warnings.h"
#include "runtime/model/runtime.h"
#include "runtime/operations/conversions.h"
#include "runtime/traces/traces.h"
#include "runtime/values/ascii.h"

namespace calf {
namespace {

std::optional<SettingList> parse_settings(std::string_view text, std::string_view path,
                                          std::string& failure) {
    SettingList settings;
    const WarningsThrown thrown("Exception");
    const bool is_parsed = guarded([&] {
        const ArrayRef entries = ini::parse(text, path, ini::Mode::Normal, ini::Shape::Pairs);
        check_pending();
        for (const auto [position, entry] : *entries) {
            settings.emplace_back(*to_string(*entry.as_array().find(0)),
                                  *to_string(*entry.as_array().find(1)));
        }
    });
    if (is_parsed) return settings;
    if (const ObjectRef error = take_pending_exception())
        failure = *to_string(throwable_slot(*error, ThrowableSlot::Message));
    failure.erase(failure.find_last_not_of('\n') + 1);
    core().unwinding = Unwinding::None;
    return std::nullopt;
}

} // namespace

std::optional<std::string> evaluate_ini_value(Engine& engine, std::string_view text) {
    if (text.empty()) return "";
    engine.runtime();
    // php quotes a value that starts in any other way, such as a path.
    const char first = text.front();
    const bool is_expression = is_alpha(first) || is_digit(first) || first == '"' || first == '\'';
    std::string failure;
    const std::optional<SettingList> parsed =
        parse_settings(fmt::format("value={0}{1}{0}\n", is_expression ? "" : "\"", text), "", failure);
    return parsed && !parsed->empty() ? std::optional(parsed->front().second) : std::nullopt;
}

std::optional<SettingList> read_ini_file(Engine& engine, const std::string& path, std::string_view text,
                                         std::string& failure) {
    engine.runtime().settings.file = path;
    return parse_settings(text, path, failure);
}

} // namespace calf
