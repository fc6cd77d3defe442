#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <string_view>

#include "engine/engine.h"
#include "repl/session/completion.h"
#include "repl/session/console.h"
#include "repl/session/entry_syntax.h"

namespace calf {

class Evaluator;

// The interpreter's side of the REPL: it takes whole entries, which are code or commands, and knows no
// terminal.
class Session {
public:
    enum class Next : uint8_t { Continue, Reset, Leave };

    Session(std::unique_ptr<Engine> engine, Console& console);
    Session(const Session&) = delete;
    ~Session();

    Next run(std::string_view entry);
    // False if the file cannot be read.
    bool load_file(const std::string& path);
    // For the word at the end of the text.
    Completions complete(std::string_view text);
    // Runs shutdown functions and destructors. Returns the exit status.
    int shut_down();

    std::string_view current_namespace() const;
    Engine& engine() { return *engine_; }

private:
    std::unique_ptr<Engine> engine_;
    Console& console_;
    std::unique_ptr<Evaluator> evaluator_;
};

// As shape_of_code(), for an entry that may be a command.
EntryShape shape_of_entry(std::string_view entry);

// Stops the code that this thread's session is running. Safe in a signal handler.
void interrupt_session();

} // namespace calf
