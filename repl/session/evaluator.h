#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>

#include "engine/copies/copy_log.h"
#include "engine/engine.h"
#include "repl/session/error_reporter.h"
#include "repl/session/last_result.h"
#include "repl/session/name_scope.h"
#include "runtime/bytecode/declarations.h"

namespace calf {

// Runs one piece of code after another in an engine, and leaves the engine usable however each one ends.
class Evaluator {
public:
    using Work = std::function<void()>;

    static constexpr int kClosedOutputStatus = 255;

    // At a breakpoint, the StoppedScript must outlive it.
    Evaluator(Engine& engine, Console& console);

    // Prints the value of the last expression, and keeps it in `$_`.
    void evaluate(std::string_view code);
    // False if the file cannot be read. An `exit` in it ends only the file.
    bool load_file(const std::string& path);

    // The parts of evaluate(), for commands that run code in ways of their own.

    // Starts an entry, and gives the code with its last semicolon. Nothing after a syntax error.
    std::optional<std::string> begin_entry(std::string_view code);
    const String& entry_name() const { return *entry_name_; }
    // Compiles the code in the session's namespace. Throws Unwind.
    UnitRef load(std::string_view code);
    // On the session's variables.
    Value run(const Unit& unit);
    // As attempt(), for work that runs the user's code: it logs the copies.
    void run_entry(const Work& work, CopyLog::Detail detail = CopyLog::Detail::Reasons);
    // Prints it, and keeps it in `$_`.
    void show_result(const Value& result);
    // Does work that may throw Unwind, and reports how it failed.
    void attempt(const Work& work);

    const NameScope& scope() const { return scope_; }
    ErrorReporter& errors() { return errors_; }

    bool has_exited = false;

private:
    void settle();
    void settle_once();

    Engine& engine_;
    Console& console_;
    ErrorReporter errors_;
    NameScope scope_;
    LastResult last_result_;
    const String* entry_name_ = nullptr; // Interned.
    std::string entry_text_;
};

} // namespace calf
