#include "engine/command/gaps.h"

#include <fmt/format.h>

#include "engine/command/excerpt.h"
#include "library/core/left_out.h"
#include "runtime/diagnostics/error_state.h"
#include "runtime/model/runtime.h"

namespace calf {
namespace {

std::string describe_missing(Missing kind, std::string_view name) {
    const std::string_view global_name = name.substr(name.rfind('\\') + 1);
    switch (kind) {
    case Missing::Function:
        return fmt::format("the function {}()", global_name);
    case Missing::Class:
        return fmt::format("the class {}", name);
    case Missing::Constant:
        return fmt::format("the constant {}", global_name);
    case Missing::Wrapper:
        return fmt::format("the wrapper {}://", name);
    case Missing::Encoding:
        return fmt::format("the encoding {}", name);
    case Missing::Hash:
        return fmt::format("the hash {}", name);
    default:
        return fmt::format("the PDO driver {}", name);
    }
}

} // namespace

std::string describe_gap(Engine& engine, int exit_status) {
    const ErrorState& errors = engine.runtime().state<ErrorState>();
    if (!errors.last_missing) return "";
    const auto& [kind, name] = *errors.last_missing;
    const std::string_view extension = extension_left_out(kind, name);
    // An application may catch the error and fail in its own way. A missing wrapper is only a warning.
    const std::optional<RecordedError>& last = errors.last_error;
    const bool is_last_error = last && last->message.find(name) != std::string::npos;
    const bool is_named_in_errors =
        kind != Missing::Wrapper && kind != Missing::Driver && kind != Missing::Hash;
    const bool failed_otherwise = last && is_fatal(last->severity) && is_named_in_errors && !is_last_error;
    if (extension.empty() || failed_otherwise || (exit_status == 0 && !is_last_error)) return "";
    return safe_for_terminal(
        fmt::format("PHP has {} in its {} extension, and calf does not: see \"Left out\" in "
                    "docs/compatibility.md",
                    describe_missing(kind, name), extension));
}

} // namespace calf
