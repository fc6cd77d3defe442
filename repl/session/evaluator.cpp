#include "repl/session/evaluator.h"

#include <algorithm>
#include <utility>
#include <vector>

#include "compiler/parsing.h"
#include "engine/source_texts.h"
#include "repl/session/entry_syntax.h"
#include "repl/session/places.h"
#include "repl/session/value_printer.h"
#include "runtime/binding/function_table.h"
#include "runtime/limits/interrupts.h"
#include "runtime/limits/time_limits.h"
#include "runtime/loading/includes.h"
#include "runtime/model/runtime.h"
#include "vm/machine.h"

namespace calf {
namespace {

// What an entry may use even when the variables or the code have taken all of memory_limit.
constexpr size_t kLeastRoom = size_t{1} << 20;
// Replacing `$_e` can run a destructor, which can throw again.
constexpr int kMostFailuresInARow = 16;

// A breakpoint's entries go on with the numbers of the session around it.
struct EntryCount {
    uint32_t value = 0;
};

void restore_memory_limit() {
    const int64_t limit = runtime().settings.get_int("memory_limit");
    const size_t least = heap().used() + kLeastRoom;
    heap().set_limit(limit < 0 ? Heap::kUnlimited : std::max(static_cast<size_t>(limit), least));
}

void run_until_unwound(const Evaluator::Work& work) {
    try {
        work();
    } catch (const Unwind&) {
        // The reason is in the Core.
    }
}

} // namespace

Evaluator::Evaluator(Engine& engine, Console& console)
    : engine_(engine), console_(console), errors_(console) {
    engine.set_output([&console](std::string_view text) {
        const bool was_closed = console.is_closed();
        console.write(text);
        if (console.is_closed() && !was_closed) raise_stop(kClosedOutputStatus);
    });
    Runtime& state = engine.runtime();
    if (const Frame* stopped = stopped_frame()) {
        scope_.follow_file(SourceTexts::current().text_of(stopped->file()), stopped->line());
    } else {
        state.functions->are_redefinable = true;
        SourceTexts::current().keeps_loaded_code = true;
    }
    state.state<ErrorState>().interceptor = [this](const RecordedError& error) {
        errors_.show(error);
        return true;
    };
    last_result_.set(nullptr);
    session_variable("_e") = nullptr;
}

void Evaluator::evaluate(std::string_view code) {
    const std::optional<std::string> entry = begin_entry(code);
    if (!entry) return;
    const std::optional<std::string> returning = returning_last_value(*entry);
    run_entry([&] {
        const Value result = run(*load(returning.value_or(*entry)));
        if (returning) show_result(result);
    });
}

bool Evaluator::load_file(const std::string& path) {
    engine_.runtime();
    const std::optional<std::string> source = read_source(path);
    if (!source) return false;
    const std::string file = resolve_include_path(path.starts_with('/') ? path : "./" + path).value_or(path);
    errors_.set_current_entry("", false);
    LexerOptions options = configured_lexer_options();
    options.skips_preamble = true;
    if (const ParsedScript script = parse(*source, options); script.error) {
        errors_.show(*script.error, *source, file);
        return true;
    }
    run_entry([&] {
        const String& name = runtime().intern(file);
        note_included_file(name);
        run(*runtime().loader->load(*source, name, Loader::Start::InText));
    });
    if (std::exchange(has_exited, false)) {
        errors_.hint(fmt::format("{} exited with status {}", path, std::exchange(runtime().exit_status, 0)));
    }
    return true;
}

std::optional<std::string> Evaluator::begin_entry(std::string_view code) {
    engine_.runtime();
    restore_memory_limit();
    entry_name_ = &runtime().intern(fmt::format("repl#{}", ++runtime().state<EntryCount>().value));
    errors_.set_current_entry(*entry_name_, code.find('\n') != std::string_view::npos);
    entry_text_ = code;
    SourceTexts::current().keep(*entry_name_, entry_text_);
    std::string entry = normalized_entry(code);
    const ParsedScript script = parse_entry(entry);
    if (!script.error) return entry;
    errors_.show(*script.error, entry, *entry_name_);
    return std::nullopt;
}

UnitRef Evaluator::load(std::string_view code) {
    UnitRef unit = runtime().loader->load(scope_.enclose(code), *entry_name_, Loader::Start::InCode);
    SourceTexts::current().keep(*entry_name_, entry_text_); // As it was typed.
    scope_.follow(code);
    return unit;
}

Value Evaluator::run(const Unit& unit) {
    Frame* stopped = stopped_frame();
    return stopped != nullptr ? machine().run_within(*stopped, unit) : machine().run(unit);
}

void Evaluator::run_entry(const Work& work, CopyLog::Detail detail) {
    attempt([&] {
        CopyLog::current().exchange({detail});
        last_result_.note_variable();
        run_until_unwound(work);
        CopyLog::current().stop();
        console_.is_muted = false;
    });
    attempt([&] { last_result_.follow_unset(); });
}

void Evaluator::attempt(const Work& work) {
    engine_.runtime().start_reader();
    cancel_interrupt(Interrupt::Requested);
    restore_memory_limit();
    TimeLimits::current().start();
    run_until_unwound(work);
    settle();
    TimeLimits::current().stop();
}

void Evaluator::show_result(const Value& result) {
    restore_memory_limit();
    console_.write_line(console_.paint(Style::Faint, "= ") + print_value(result, console_));
    last_result_.set(result);
}

void Evaluator::settle() {
    for (int failures = 1; core().unwinding != Unwinding::None; ++failures) {
        if (failures == kMostFailuresInARow) runtime().runs_destructors = false;
        restore_memory_limit();
        run_until_unwound([this] { settle_once(); });
    }
    runtime().runs_destructors = true;
    if (!has_exited) runtime().exit_status = 0;
}

void Evaluator::settle_once() {
    if (const ObjectRef exception = take_pending_exception()) {
        errors_.show_uncaught(*exception);
        session_variable("_e") = exception;
        return;
    }
    const bool was_interrupted = take_serviced_interrupt() == Interrupt::Requested;
    if (std::exchange(core().unwinding, Unwinding::None) == Unwinding::Fatal) {
        // Even under error_reporting(0), the user must learn why the entry stopped.
        const std::optional<RecordedError>& error = runtime().state<ErrorState>().last_error;
        if (error && (runtime().settings.error_reporting & static_cast<int>(error->severity)) == 0)
            errors_.show(*error);
    } else if (was_interrupted) {
        console_.note_open_line();
        errors_.complain("Interrupted");
    } else {
        has_exited = true;
    }
}

} // namespace calf
