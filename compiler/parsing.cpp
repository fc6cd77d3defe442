#include "compiler/parsing.h"

#include <utility>

#include "runtime/model/runtime.h"
#include "runtime/traces/traces.h"

namespace calf {

LexerOptions configured_lexer_options() {
    const Settings& settings = runtime().settings;
    return {.short_open_tag = !settings.get("short_open_tag") || settings.get_bool("short_open_tag")};
}

ParsedScript parse_or_throw(std::string_view source, const String& file, LexerOptions options) {
    ParsedScript script = parse(source, options, runtime().native_stack_limit);
    for (const SyntaxWarning& warning : script.warnings) {
        report_at(warning.is_deprecation ? Severity::Deprecated : Severity::CompileWarning, warning.message,
                  {file, warning.line});
    }
    if (!script.error) return script;

    const bool is_parse_error = script.error->kind == SyntaxError::Kind::ParseError;
    ObjectRef exception =
        make_exception(is_parse_error ? "ParseError" : "CompileError", script.error->message);
    set_throwable_location(*exception, {file, script.error->line});
    throw_object(std::move(exception));
}

} // namespace calf
