#include "engine/unit_loader.h"

#include "compiler/compiler.h"
#include "compiler/parsing.h"
#include "engine/profile/sampler.h"
#include "engine/source_texts.h"
#include "optimizer/inlining.h"
#include "optimizer/small_body.h"
#include "runtime/binding/function_table.h"
#include "runtime/classes/class_table.h"
#include "runtime/errors/errors.h"
#include "runtime/errors/held_errors.h"
#include "runtime/loading/unit_table.h"
#include "runtime/model/runtime.h"

namespace calf {
namespace {

// Refuses a source whose syntax tree alone would pass memory_limit, before any of the tree is built.
void check_room_for_tree(std::string_view source, const String& file, Loader::Start start) {
    constexpr size_t kLeastBytesPerToken = 24;
    const size_t most_tokens = heap().limit() / kLeastBytesPerToken;
    if (source.size() <= most_tokens) return;

    LexerOptions options = configured_lexer_options();
    options.starts_in_code = start == Loader::Start::InCode;
    Lexer lexer(source, options);
    for (size_t tokens = 0; tokens <= most_tokens;) {
        const Tok token = lexer.next_after_whitespace().kind;
        if (token == Tok::End || token == Tok::HaltCompiler) return;
        if (token != Tok::Comment && token != Tok::DocComment) ++tokens;
    }
    raise_memory_limit(heap().limit(), (most_tokens + 1) * kLeastBytesPerToken, {file, lexer.line()});
}

void keep_text(std::string_view source, const String& file, Loader::Start start) {
    SourceTexts& texts = SourceTexts::current();
    if (!texts.keeps_loaded_code) return;
    if (start == Loader::Start::InCode) return texts.keep_unless_ambiguous(file, source);
    texts.keep(file, source);
}

UnitRef compile_unobserved(std::string_view source, const String& file, Loader::Start start) {
    const UnobservedCopies unobserved;
    return runtime().units->add(compile(source, file, start));
}

UnitRef compile_and_declare(std::string_view source, const String& file, Loader::Start start) {
    UnitRef unit = compile_unobserved(source, file, start);
    for (const FunctionDeclaration* function : unit->top_level_functions) {
        runtime().functions->declare(*function);
    }
    bind_classes_early(*unit);
    return unit;
}

} // namespace

UnitLoader& UnitLoader::current() {
    return static_cast<UnitLoader&>(*runtime().loader);
}

UnitRef UnitLoader::load(std::string_view source, const String& file, Start start) {
    if (sampler != nullptr) sampler->drain(); // Its samples may point into code that is about to be freed.
    runtime().units->free_unused();
    const Sampler::Compiling compiling(sampler);
    keep_text(source, file, start);
    check_room_for_tree(source, file, start);
    if (start == Start::InCode) return compile_and_declare(source, file, start);

    UnitRef unit;
    hold_errors_during([&] { unit = compile_and_declare(source, file, start); });
    report_held_errors();
    return unit;
}

Bytecode UnitLoader::prepare(const Function& function) {
    const Sampler::Compiling compiling(sampler);
    const UnobservedCopies unobserved;
    return optimize(function, options_);
}

bool UnitLoader::can_inline(const Function& callee) {
    return SmallBody::of(callee).has_value();
}

std::optional<HotCode> UnitLoader::inline_calls(const Function& caller, std::span<const HotCall> calls) {
    const Sampler::Compiling compiling(sampler);
    return calf::inline_calls(*caller.executable, calls);
}

} // namespace calf
