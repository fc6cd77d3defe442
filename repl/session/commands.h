#pragma once

#include <cstdint>
#include <span>
#include <string_view>

#include "repl/session/evaluator.h"

namespace calf {

struct Command {
    enum class Takes : uint8_t { Nothing, Name, Path, Code, OptionalCode };

    struct Call {
        Evaluator& evaluator;
        Console& console;
        std::string_view argument;
        bool asks_for_reset = false;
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

} // namespace calf
