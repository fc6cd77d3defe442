#include "engine/unit_loader.h"

#include <fmt/core.h>

#include <memory>
#include <string>
#include <utility>
#include <vector>

#include "compiler/compiler.h"
#include "compiler/parsing.h"
#include "runtime/binding/function_table.h"
#include "runtime/classes/class_table.h"
#include "runtime/errors/errors.h"
#include "runtime/model/runtime.h"

namespace calf {
namespace {

struct LoadedUnits {
    std::vector<std::unique_ptr<Unit>> all;
    size_t bytes = 0;
};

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

size_t size_of(const FunctionDeclaration& function) {
    return sizeof function + function.parameters.size() * sizeof(Parameter) +
           function.body.ops.size() * sizeof(Op) + function.body.constants.size() * sizeof(Value);
}

// Less than the unit takes, so that a script which fits its limit in PHP fits here. PHP's code is half the
// size, and PHP frees a unit that declares nothing. The source of such a unit is kept, for its reuse.
size_t cost_of(const Unit& unit, std::string_view source) {
    size_t bytes = unit.classes.size() * sizeof(ClassDeclaration);
    for (const auto& function : unit.functions) {
        bytes += size_of(*function);
    }
    const bool declares = !unit.classes.empty() || !unit.top_level_functions.empty();
    return declares ? bytes / 2 : (bytes + source.size()) / 3;
}

// Units are never freed, so memory_limit bounds their sum. The values do not share that allowance, or a
// shutdown function could load nothing after they had exhausted it.
const Unit& keep(std::unique_ptr<Unit> unit, size_t cost) {
    LoadedUnits& units = runtime().state<LoadedUnits>();
    if (units.bytes + cost > heap().limit()) heap().check_room(units.bytes + cost);
    units.bytes += cost;
    return *units.all.emplace_back(std::move(unit));
}

} // namespace

const Unit& UnitLoader::load(std::string_view source, const String& file, Start start) {
    check_room_for_tree(source, file, start);
    std::unique_ptr<Unit> compiled = compile(source, file, start);
    const size_t cost = cost_of(*compiled, source);
    const Unit& unit = keep(std::move(compiled), cost);
    for (const FunctionDeclaration* function : unit.top_level_functions) {
        runtime().functions->declare(*function);
    }
    bind_classes_early(unit);
    return unit;
}

Bytecode UnitLoader::prepare(const Function& function) {
    return optimize(function, options_);
}

size_t loaded_code_bytes() {
    return runtime().state<LoadedUnits>().bytes;
}

} // namespace calf
