#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "repl/session/entry_history.h"
#include "repl/session/evaluator.h"

namespace calf {

struct Command {
    enum class Takes : uint8_t { Nothing, Name, OptionalName, Path, Code, OptionalCode };
    enum class Next : uint8_t { Continue, Reset, Leave };

    struct Call {
        Evaluator& evaluator;
        Console& console;
        EntryHistory& history;
        std::string_view argument;
        Next next = Next::Continue;
    };

    std::string_view name; // With its colon.
    Takes takes;
    std::string_view argument_name;
    std::string_view purpose;
    void (*run)(Call& call);
};

std::span<const Command> all_commands();

// An entry, cut after the name of its command.
struct CommandText {
    std::string_view name;            // Empty if the entry is code.
    const Command* command = nullptr; // Null for an unknown name.
    std::string_view argument;        // Without the space around it.
};

CommandText split_command(std::string_view entry);

// For code that can only be meant as a command of calf's or PsySH's, such as `ls` or `doc strlen`: that
// command as it is typed here.
std::optional<std::string> command_meant_by(std::string_view code, const NameScope& scope);

// "strlen" for "strlen()", and for the "strlen(" that completion leaves.
std::string_view bare_name(std::string_view argument);
// Without its quotes, and with the home folder for a `~`.
std::string path_in(std::string_view argument);

} // namespace calf
