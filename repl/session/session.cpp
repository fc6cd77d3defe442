#include "repl/session/session.h"

#include "engine/command/excerpt.h"
#include "repl/session/places.h"
#include "repl/session/source_view.h"
#include "runtime/limits/interrupts.h"
#include "runtime/output/output.h"

namespace calf {
namespace {

using Takes = Command::Takes;

bool fits(const Command& command, std::string_view argument) {
    const bool is_optional = command.takes == Takes::OptionalCode || command.takes == Takes::OptionalName;
    return is_optional || argument.empty() == (command.takes == Takes::Nothing);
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

Session::Session(Engine& engine, Console& console, EntryHistory& history)
    : engine_(engine), console_(console), history_(history), evaluator_(engine, console) {}

Session::Next Session::run(std::string_view entry) {
    engine_.runtime();
    // As in PsySH.
    if (stopped_frame() != nullptr && trimmed(entry) == "exit") return Next::Leave;
    const CommandText text = split_command(entry);
    Command::Call call{evaluator_, console_, history_, text.argument};
    if (const std::optional<std::string> meant = command_meant_by(entry, evaluator_.scope());
        meant && text.name.empty()) {
        evaluator_.errors().complain(fmt::format("Commands start with a colon: did you mean {}?", *meant));
    } else if (text.name.empty()) {
        evaluator_.evaluate(entry);
    } else if (text.command == nullptr) {
        evaluator_.errors().complain(fmt::format("Unknown command {}; :help lists them", text.name));
    } else if (!fits(*text.command, text.argument)) {
        evaluator_.errors().complain(
            fmt::format("Usage: {} {}", text.command->name, text.command->argument_name));
    } else {
        evaluator_.attempt([&] { text.command->run(call); });
    }
    console_.finish_line();
    return evaluator_.has_exited || console_.is_closed() ? Next::Leave : call.next;
}

bool Session::load_file(const std::string& path) {
    const bool is_loaded = evaluator_.load_file(path);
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
    evaluator_.attempt([&] { completions = complete_code(text, evaluator_.scope()); });
    console_.is_muted = false;
    return completions;
}

int Session::shut_down() {
    engine_.runtime();
    cancel_interrupt(Interrupt::Requested);
    const int status = engine_.shut_down();
    console_.finish_line();
    return console_.is_closed() ? Evaluator::kClosedOutputStatus : status;
}

void Session::greet_at_breakpoint() {
    constexpr uint32_t kContextLines = 2;
    const Frame& frame = *stopped_frame();
    const std::string function =
        frame.is_script() ? "" : fmt::format(" in {}()", frame.function->display_name());
    console_.write_line(
        safe_for_terminal(fmt::format("Stopped{} at {}:{}", function, frame.file(), frame.line())));
    console_.write(show_source(lines_around(frame, kContextLines), console_));
    console_.write_line(console_.paint(Style::Faint, "Ctrl-D lets the script go on, and exit() ends it."));
}

void Session::leave_breakpoint() {
    evaluator_.attempt(finish_output);
}

std::string Session::title() const {
    const std::string& space = evaluator_.scope().current_namespace();
    if (stopped_frame() != nullptr) return "stopped";
    return space.empty() ? "calf" : "calf " + space;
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
