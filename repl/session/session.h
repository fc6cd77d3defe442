#pragma once

#include <string>
#include <string_view>

#include "engine/engine.h"
#include "repl/session/commands.h"
#include "repl/session/completion.h"
#include "repl/session/console.h"
#include "repl/session/entry_syntax.h"

namespace calf {

// The interpreter's side of the REPL: it takes whole entries, which are code or commands, and knows no
// terminal.
class Session {
public:
    using Next = Command::Next;

    // While a StoppedScript lives, a new session is that of its breakpoint.
    Session(Engine& engine, Console& console, EntryHistory& history);
    Session(const Session&) = delete;

    Next run(std::string_view entry);
    // False if the file cannot be read.
    bool load_file(const std::string& path);
    // For the word at the end of the text.
    Completions complete(std::string_view text);
    // Runs shutdown functions and destructors. Returns the exit status.
    int shut_down();

    // Shows where the script has stopped.
    void greet_at_breakpoint();
    // Ends the output buffers that entries have left open.
    void leave_breakpoint();

    bool has_exited() const { return evaluator_.has_exited; }
    // For the prompt.
    std::string title() const;

private:
    Engine& engine_;
    Console& console_;
    EntryHistory& history_;
    Evaluator evaluator_;
};

// As shape_of_code(), for an entry that may be a command.
EntryShape shape_of_entry(std::string_view entry);

// Stops the code that this thread's session is running. Safe in a signal handler.
void interrupt_session();

} // namespace calf
