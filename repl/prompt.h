#pragma once

#include <memory>
#include <optional>
#include <string>

#include "repl/session/session.h"
#include "repl/terminal/entry_reader.h"

namespace calf {

// Standard input and output, as the place where a session's entries come from and its answers go.
class Prompt {
public:
    Prompt();
    Prompt(const Prompt&) = delete;
    ~Prompt();

    // False if there is a terminal and its line editor cannot be loaded. The reason has been printed then.
    bool open();
    // Runs entries until one ends the session, or the input ends. An entry may run another session here.
    Session::Next serve(Session& session);
    // Runs a file, as :load does. False if it cannot be read.
    bool load(Session& session, const std::string& file);

    bool is_on_terminal() const { return is_on_terminal_; }
    Console& console() { return console_; }
    EntryHistory& history() { return history_; }
    // The errno with which writing failed, or 0.
    int output_error() const { return output_error_; }

private:
    bool is_on_terminal_;
    int output_error_ = 0;
    Console console_;
    EntryHistory history_;
    Session* session_ = nullptr; // The innermost that is being served.
    std::unique_ptr<LineSource> source_;
    std::optional<EntryReader> reader_;
};

// Whether both standard input and output are terminals.
bool has_terminal();

} // namespace calf
