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
#include "engine/copies/copy_report.h"
#include "engine/listing.h"
#include "engine/unit_loader.h"
#include "repl/session/completion.h"
#include "repl/session/editing.h"
#include "repl/session/holders.h"
#include "repl/session/places.h"
#include "repl/session/signatures.h"
#include "repl/session/source_view.h"
#include "repl/session/timing.h"
#include "repl/session/value_printer.h"
#include "runtime/binding/constants.h"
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

void show_help(Call& call) {
    for (const Command& command : all_commands()) {
        const std::string usage = fmt::format("{} {}", command.name, command.argument_name);
        call.console.write_line(fmt::format(
            "{}{}", call.console.paint(Style::Name, fmt::format("{:18}", usage)), command.purpose));
    }
    call.console.write_line("\nType PHP code to run it; the last semicolon is optional.\n"
                            "$_ is the last result, which a leading ->, ?-> or |> continues.\n"
                            "$_e is the last uncaught exception. calf_breakpoint() stops a script here.\n"
                            "Tab completes, Ctrl-R searches the history, and Ctrl-C stops or cancels.");
}

bool is_predefined(std::string_view name) {
    return compiler::is_superglobal(name) || name == "argv" || name == "argc" || name == "_" || name == "_e";
}

void show_variables(Call& call) {
    std::string text;
    for (const auto& [name, value] : list_session_variables()) {
        if (is_predefined(name)) continue;
        text += fmt::format("${} = {}\n", safe_for_terminal(name),
                            print_value(value, call.console, kOneLineSummary));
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

void show_source_of(Call& call) {
    constexpr uint32_t kContextLines = 7;
    const std::string_view name = bare_name(call.argument);
    ErrorReporter& errors = call.evaluator.errors();
    if (name.empty() && stopped_frame() == nullptr) return errors.complain("Usage: :show NAME");
    const std::optional<SourceRange> range = name.empty() ? lines_around(*stopped_frame(), kContextLines)
                                                          : find_source(name, call.evaluator.scope());
    if (!range) return errors.complain(fmt::format("{} is not a function, method or class", name));
    if (range->file.empty()) return errors.complain(fmt::format("{} is built in; :doc describes it", name));
    const std::string text = show_source(*range, call.console);
    if (text.empty()) return errors.complain(fmt::format("The source of {} is lost", range->file));
    call.console.write_line(text + call.console.paint(Style::Faint, "in " + safe_for_terminal(range->file)));
}

void load(Call& call) {
    const std::string path = path_in(call.argument);
    if (call.evaluator.load_file(path)) return;
    const char* reason = errno == ENOTTY ? "Not a regular file" : std::strerror(errno);
    call.evaluator.errors().complain(fmt::format("Could not open {}: {}", path, reason));
}

void dump(Call& call) {
    constexpr DumpOptions::Stage kStage = DumpOptions::Stage::Both;
    const OptimizerOptions& options = UnitLoader::current().options();
    const NameScope& scope = call.evaluator.scope();
    const bool may_be_name = call.argument.find_first_of(" (;") == std::string_view::npos;
    if (const Function* function = may_be_name ? find_function_in(scope, call.argument) : nullptr) {
        if (function->declaration.unit != nullptr)
            return call.console.write(list_function(*function, kStage, options));
        return call.evaluator.errors().complain(fmt::format("{}() is built in", function->display_name()));
    }
    const std::optional<std::string> code = call.evaluator.begin_entry(call.argument);
    if (!code) return;
    std::unique_ptr<Unit> unit =
        compile(scope.enclose(*code), call.evaluator.entry_name(), Loader::Start::InCode);
    call.console.write(
        list_unit(*runtime().state<DumpedUnits>().all.emplace_back(std::move(unit)), {kStage}, options));
}

void show_time(Call& call) {
    time_code(call.evaluator, call.console, call.argument);
}

void show_profile(Call& call) {
    profile_code(call.evaluator, call.console, call.argument);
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

void reset(Call& call) {
    if (stopped_frame() != nullptr)
        return call.evaluator.errors().complain("A script that is running cannot be reset");
    call.next = Command::Next::Reset;
}

void resume(Call& call) {
    if (stopped_frame() == nullptr)
        return call.evaluator.errors().complain("No script has stopped at a breakpoint");
    call.next = Command::Next::Leave;
}

// The start of a name means the first that has it, so a new command goes after those that start as it does.
constexpr Command kCommands[] = {
    {":help", Takes::Nothing, "", "Show this list", show_help},
    {":vars", Takes::Nothing, "", "List the variables", show_variables},
    {":doc", Takes::Name, "NAME", "Show the doc comment and signature of a function, class or member",
     show_declaration},
    {":show", Takes::OptionalName, "[NAME]", "Show the source of a function or class, or of the breakpoint",
     show_source_of},
    {":load", Takes::Path, "FILE", "Run a file here; its functions replace earlier ones", load},
    {":edit", Takes::OptionalName, "[WHAT]", "Edit the last entry, one by its number, a function or a file",
     edit},
    {":history", Takes::OptionalName, "[TEXT]", "List the last entries, or those that have the text",
     show_history},
    {":dump", Takes::Code, "CODE", "Show the opcodes of the code, or of a function by name", dump},
    {":time", Takes::Code, "CODE", "Repeat the code, and show its time and copies", show_time},
    {":profile", Takes::Code, "CODE", "Run the code, and show its hottest functions and lines", show_profile},
    {":copies", Takes::OptionalCode, "[CODE]", "Show what the last entry, or the code, copied and why",
     show_copies},
    {":refs", Takes::Name, "$x", "Show the refcount of a value, and who shares it", show_holders},
    {":reset", Takes::Nothing, "", "Forget all variables, functions and classes", reset},
    {":continue", Takes::Nothing, "", "Let the script go on from its breakpoint", resume},
    {":quit", Takes::Nothing, "", "Leave, as Ctrl-D does",
     [](Call& call) { call.next = Command::Next::Leave; }},
};

// PsySH's names for them, where they differ.
constexpr std::pair<std::string_view, std::string_view> kOtherNames[] = {
    {"ls", ":vars"},
    {"whereami", ":show"},
    {"hist", ":history"},
    {"timeit", ":time"},
};

const Command* find_command(std::string_view name) {
    const auto* found = std::ranges::find_if(
        kCommands, [name](const Command& command) { return command.name.starts_with(name); });
    return found != std::end(kCommands) ? found : nullptr;
}

std::string_view command_called(std::string_view word) {
    for (const auto& [other_name, name] : kOtherNames) {
        if (word == other_name) return name;
    }
    for (const Command& command : kCommands) {
        if (word == command.name.substr(1)) return command.name;
    }
    return "";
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

std::optional<std::string> command_meant_by(std::string_view code, const NameScope& scope) {
    code = trimmed(code);
    const std::string_view word = code.substr(0, code.find_first_of(" \t\r\n;"));
    const std::string_view rest = trimmed(code.substr(word.size()));
    const std::string_view name = command_called(word);
    if (name.empty() || rest.starts_with('(') || rest.starts_with(':')) return std::nullopt;
    const bool is_constant = find_constant(word) != nullptr ||
                             find_constant(scope.resolve(ast::SymbolKind::Constant, word)) != nullptr;
    if (is_constant) return std::nullopt;

    // PsySH's `ls $object` lists its members.
    const std::string_view argument = rest == ";" || rest.starts_with('-') ? "" : rest;
    if (argument.empty()) return std::string(name);
    return fmt::format("{} {}", word == "ls" ? ":doc" : name, argument);
}

std::string_view bare_name(std::string_view argument) {
    return argument.substr(0, argument.find_last_not_of("();") + 1);
}

std::string path_in(std::string_view argument) {
    const bool is_quoted = argument.size() > 1 && argument.front() == argument.back() &&
                           (argument[0] == '"' || argument[0] == '\'');
    return expand_home(is_quoted ? argument.substr(1, argument.size() - 2) : argument);
}

} // namespace calf
