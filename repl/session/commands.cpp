#include "repl/session/commands.h"

#include <algorithm>
#include <cerrno>
#include <cstring>
#include <memory>
#include <vector>

#include "compiler/compiler.h"
#include "compiler/name_resolver.h"
#include "engine/command/excerpt.h"
#include "engine/command/near_names.h"
#include "engine/copy_report.h"
#include "engine/listing.h"
#include "engine/unit_loader.h"
#include "repl/session/completion.h"
#include "repl/session/holders.h"
#include "repl/session/places.h"
#include "repl/session/signatures.h"
#include "repl/session/timing.h"
#include "repl/session/value_printer.h"
#include "runtime/model/function.h"
#include "runtime/model/runtime.h"

namespace calf {
namespace {

using Call = Command::Call;
using Takes = Command::Takes;

constexpr std::string_view kSpace = " \t\r\n";

// The optimizer remembers functions by their address, so they must stay.
struct DumpedUnits {
    std::vector<std::unique_ptr<Unit>> all;
};

std::string_view trimmed(std::string_view text) {
    text.remove_prefix(std::min(text.find_first_not_of(kSpace), text.size()));
    return text.substr(0, text.find_last_not_of(kSpace) + 1);
}

// "strlen" for "strlen()", and for the "strlen(" that completion leaves.
std::string_view bare_name(std::string_view text) {
    return text.substr(0, text.find_last_not_of("();") + 1);
}

void show_help(Call& call) {
    for (const Command& command : all_commands()) {
        const std::string usage = fmt::format("{} {}", command.name, command.argument_name);
        call.console.write_line(fmt::format(
            "{}{}", call.console.paint(Style::Name, fmt::format("{:16}", usage)), command.purpose));
    }
    call.console.write_line("\nType PHP code to run it; the last semicolon is optional.\n"
                            "$_ is the last result, and $_e the last uncaught exception.\n"
                            "Tab completes, Ctrl-R searches the history, and Ctrl-C stops or cancels.");
}

bool is_predefined(std::string_view name) {
    return compiler::is_superglobal(name) || name == "argv" || name == "argc" || name == "_" || name == "_e";
}

void show_variables(Call& call) {
    std::string text;
    for (const Global& global : list_globals()) {
        if (is_predefined(global.name)) continue;
        text += fmt::format("${} = {}\n", safe_for_terminal(global.name),
                            print_value(global.value, call.console, kOneLineSummary));
    }
    call.console.write_line(text.empty() ? "No variables are set." : text);
}

void show_declaration(Call& call) {
    const std::string_view name = bare_name(call.argument);
    if (const auto text = describe_declaration(name, call.evaluator.scope(), call.console))
        return call.console.write_line(*text);
    call.evaluator.errors().complain(fmt::format("{} is not a function, method, class or constant", name));
    if (const std::string_view near = nearest_function(name); !near.empty())
        call.evaluator.errors().hint(fmt::format("did you mean {}?", near));
}

void load(Call& call) {
    std::string_view path = call.argument;
    const bool is_quoted =
        path.size() > 1 && path.front() == path.back() && (path[0] == '"' || path[0] == '\'');
    if (is_quoted) path = path.substr(1, path.size() - 2);
    if (call.evaluator.load_file(expand_home(path))) return;
    const char* reason = errno == ENOTTY ? "Not a regular file" : std::strerror(errno);
    call.evaluator.errors().complain(fmt::format("Could not open {}: {}", path, reason));
}

void dump(Call& call) {
    const OptimizerOptions& options = static_cast<const UnitLoader*>(runtime().loader)->options();
    const NameScope& scope = call.evaluator.scope();
    const bool may_be_name = call.argument.find_first_of(" (;") == std::string_view::npos;
    if (const Function* function = may_be_name ? find_function_in(scope, call.argument) : nullptr) {
        if (function->declaration.unit != nullptr)
            return call.console.write(list_function(*function, function->display_name(), options));
        return call.evaluator.errors().complain(fmt::format("{}() is built in", function->display_name()));
    }
    const std::optional<std::string> code = call.evaluator.begin_entry(call.argument);
    if (!code) return;
    std::unique_ptr<Unit> unit =
        compile(scope.enclose(*code), call.evaluator.entry_name(), Loader::Start::InCode);
    call.console.write(list_unit(*runtime().state<DumpedUnits>().all.emplace_back(std::move(unit)), options));
}

void show_time(Call& call) {
    time_code(call.evaluator, call.console, call.argument);
}

void show_copies(Call& call) {
    if (!call.argument.empty()) call.evaluator.evaluate(call.argument);
    call.console.write_line(describe_copies());
}

void show_holders(Call& call) {
    if (const Value* place = find_place(call.argument))
        return call.console.write_line(describe_holders(*place));
    call.evaluator.errors().complain(
        fmt::format("{} is not a variable, element or property that is set", call.argument));
}

constexpr Command kCommands[] = {
    {":help", Takes::Nothing, "", "Show this list", show_help},
    {":vars", Takes::Nothing, "", "List the variables", show_variables},
    {":doc", Takes::Name, "NAME", "Show the signature of a function, method, class or constant",
     show_declaration},
    {":load", Takes::Path, "FILE", "Run a file here; its functions replace earlier ones", load},
    {":dump", Takes::Code, "CODE", "Show the opcodes of the code, or of a function by name", dump},
    {":time", Takes::Code, "CODE", "Repeat the code, and show its time and copies", show_time},
    {":copies", Takes::OptionalCode, "[CODE]", "Show what the last entry, or the code, copied and why",
     show_copies},
    {":refs", Takes::Name, "$x", "Show the refcount of a value, and who shares it", show_holders},
    {":reset", Takes::Nothing, "", "Forget all variables, functions and classes",
     [](Call& call) { call.asks_for_reset = true; }},
    {":quit", Takes::Nothing, "", "Leave, as Ctrl-D does",
     [](Call& call) { call.evaluator.has_exited = true; }},
};

// Any start of a name will do, if no other command has it.
const Command* find_command(std::string_view name) {
    const auto matches = [name](const Command& command) { return command.name.starts_with(name); };
    if (std::count_if(std::begin(kCommands), std::end(kCommands), matches) != 1) return nullptr;
    return std::find_if(std::begin(kCommands), std::end(kCommands), matches);
}

} // namespace

std::span<const Command> all_commands() {
    return kCommands;
}

CommandText split_command(std::string_view entry) {
    entry = trimmed(entry);
    if (entry == "help") entry = ":help";
    if (entry == "quit") entry = ":quit";
    if (!entry.starts_with(':')) return {};
    const std::string_view name = entry.substr(0, entry.find_first_of(kSpace));
    return {name, find_command(bare_name(name)), trimmed(entry.substr(name.size()))};
}

} // namespace calf
