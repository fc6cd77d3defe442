#include "compiler/compiler.h"

#include "compiler/function_compiler.h"
#include "frontend/parse.h"
#include "runtime/environment/traces.h"
#include "runtime/runtime.h"

namespace calf {
namespace {

[[noreturn]] void throw_syntax_error(const SyntaxError& error, const String& file) {
    const bool is_parse_error = error.kind == SyntaxError::Kind::ParseError;
    ObjectRef exception = make_exception(is_parse_error ? "ParseError" : "CompileError", error.message);
    set_throwable_location(*exception, {file, error.line});
    throw_object(std::move(exception));
}

ParsedScript parse_or_throw(std::string_view source, const String& file, Loader::Start start) {
    const bool is_file = start == Loader::Start::InText;
    const Settings& settings = runtime().settings;
    const bool short_open_tag = !settings.get("short_open_tag") || settings.get_bool("short_open_tag");
    ParsedScript script = parse(source, {!is_file, is_file, short_open_tag});
    for (const SyntaxWarning& warning : script.warnings) {
        report_at(Severity::CompileWarning, warning.message, {file, warning.line});
    }
    if (script.error) throw_syntax_error(*script.error, file);
    return script;
}

} // namespace

std::unique_ptr<Unit> compile(std::string_view source, const String& file, Loader::Start start) {
    const ParsedScript script = parse_or_throw(source, file, start);
    auto unit = std::make_unique<Unit>();
    unit->file = file;

    compiler::FileContext context(*unit, script.statements);
    FunctionDeclaration& top_level = context.add_function(FunctionDeclaration::Kind::Script);
    top_level.end_line = script.last_line;
    unit->script = &top_level;
    compiler::FunctionCompiler({context}, top_level)
        .compile_script(script.statements, start == Loader::Start::InText ? Value(1) : Value());
    return unit;
}

} // namespace calf
