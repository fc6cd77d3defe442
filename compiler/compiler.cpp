#include "compiler/compiler.h"

#include "compiler/function_compiler.h"
#include "compiler/parsing.h"
#include "runtime/loading/source_encoding.h"
#include "runtime/model/runtime.h"

namespace calf {

std::unique_ptr<Unit> compile(std::string_view source, const String& file, Loader::Start start) {
    const bool is_file = start == Loader::Start::InText;
    if (is_file) refuse_utf16(source, file);
    LexerOptions options = configured_lexer_options();
    options.starts_in_code = !is_file;
    options.skips_preamble = is_file;
    const ParsedScript script = parse_or_throw(source, file, options);

    const InternedStrings::Borrower borrower(runtime().interned);
    auto unit = std::make_unique<Unit>();
    unit->file = file;

    compiler::FileContext context(*unit, script.statements);
    FunctionDeclaration& top_level = context.add_function(FunctionDeclaration::Kind::Script);
    top_level.end_line = script.last_line;
    unit->script = &top_level;
    compiler::FunctionCompiler({context}, top_level)
        .compile_script(script.statements, is_file ? Value(1) : Value());
    size_t function_count = 0;
    for (const auto* list : {&unit->functions, &unit->annotation_thunks}) {
        for (const auto& function : *list) {
            function->body.pack();
            if (function->kind == FunctionDeclaration::Kind::Function) ++function_count;
        }
    }
    unit->declares_functions_late = function_count > unit->top_level_functions.size();
    return unit;
}

} // namespace calf
