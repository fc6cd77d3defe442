#include "repl/session/session.h"

#include <utility>

#include "repl/session/commands.h"
#include "repl/session/evaluator.h"
#include "runtime/limits/interrupts.h"

namespace calf {
namespace {

using Takes = Command::Takes;

bool fits(const Command& command, std::string_view argument) {
    return command.takes == Takes::OptionalCode || argument.empty() == (command.takes == Takes::Nothing);
}

Completions complete_command_name(std::string_view text) {
    Completions completions;
    for (const Command& command : all_commands()) {
        if (command.name.starts_with(text))
            completions.words.push_back(
                fmt::format("{}{}", command.name, command.takes == Takes::Nothing ? "" : " "));
    }
    return completions;
}

} // namespace

Session::Session(std::unique_ptr<Engine> engine, Console& console)
    : engine_(std::move(engine)),
      console_(console),
      evaluator_(std::make_unique<Evaluator>(*engine_, console)) {}

Session::~Session() = default;

Session::Next Session::run(std::string_view entry) {
    const CommandText text = split_command(entry);
    Command::Call call{*evaluator_, console_, text.argument};
    if (text.name.empty()) {
        evaluator_->evaluate(entry);
    } else if (text.command == nullptr) {
        evaluator_->errors().complain(fmt::format("Unknown command {}; :help lists them", text.name));
    } else if (!fits(*text.command, text.argument)) {
        evaluator_->errors().complain(
            fmt::format("Usage: {} {}", text.command->name, text.command->argument_name));
    } else {
        evaluator_->attempt([&] { text.command->run(call); });
    }
    console_.finish_line();
    if (evaluator_->has_exited || console_.is_closed()) return Next::Leave;
    return call.asks_for_reset ? Next::Reset : Next::Continue;
}

bool Session::load_file(const std::string& path) {
    const bool is_loaded = evaluator_->load_file(path);
    console_.finish_line();
    return is_loaded;
}

Completions Session::complete(std::string_view text) {
    const CommandText command = split_command(text);
    if (text.starts_with(':') && text == command.name) return complete_command_name(text);
    if (command.command != nullptr && command.command->takes == Takes::Path) {
        return complete_path(text,
                             command.argument.empty() ? text.size() : command.argument.data() - text.data());
    }
    // What an autoloader prints would break up the line that is being edited.
    Completions completions;
    console_.is_muted = true;
    evaluator_->attempt([&] { completions = complete_code(text, evaluator_->scope()); });
    console_.is_muted = false;
    return completions;
}

int Session::shut_down() {
    engine_->runtime();
    cancel_interrupt(Interrupt::Requested);
    const int status = engine_->shut_down();
    console_.finish_line();
    return console_.is_closed() ? Evaluator::kClosedOutputStatus : status;
}

std::string_view Session::current_namespace() const {
    return evaluator_->scope().current_namespace();
}

EntryShape shape_of_entry(std::string_view entry) {
    const CommandText text = split_command(entry);
    if (text.name.empty()) return shape_of_code(entry);
    const bool takes_code = text.command != nullptr && (text.command->takes == Takes::Code ||
                                                        text.command->takes == Takes::OptionalCode);
    const bool goes_on = takes_code && shape_of_code(text.argument) == EntryShape::Incomplete;
    return goes_on ? EntryShape::Incomplete : EntryShape::Complete;
}

void interrupt_session() {
    if (current_core != nullptr) request_interrupt(*current_core, Interrupt::Requested);
}

} // namespace calf
