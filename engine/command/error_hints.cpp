#include "engine/command/error_hints.h"

#include <fmt/core.h>
#include <unistd.h>

#include <algorithm>
#include <cstdio>
#include <optional>
#include <set>
#include <string>

#include "compiler/parsing.h"
#include "engine/command/excerpt.h"
#include "engine/command/near_names.h"
#include "frontend/characters.h"
#include "runtime/environment/error_state.h"
#include "runtime/environment/includes.h"
#include "runtime/environment/output.h"
#include "runtime/runtime.h"

namespace calf {
namespace {

using chars::is_word_part;

constexpr size_t kNowhere = std::string_view::npos;
constexpr size_t kMaxRememberedLines = 1000;

// Lines end as the lexer has them end: at LF, CRLF or CR.
std::optional<std::string_view> line_of(std::string_view source, uint32_t number) {
    if (source.starts_with("\xEF\xBB\xBF")) source.remove_prefix(3);
    for (; number > 1; --number) {
        const size_t end = source.find_first_of("\r\n");
        if (end == kNowhere) return std::nullopt;
        source.remove_prefix(end + chars::line_break_length(source.substr(end)));
    }
    return source.substr(0, source.find_first_of("\r\n"));
}

// What lies between the first `opener` and the `closer` after it. Empty if either is missing.
std::string_view between(std::string_view text, std::string_view opener, std::string_view closer) {
    const size_t start = text.find(opener);
    if (start == kNowhere) return {};
    text.remove_prefix(start + opener.size());
    return text.substr(0, text.find(closer) == kNowhere ? 0 : text.find(closer));
}

// The word of the source that a message is about: a function, a variable, or what it quotes.
std::string_view subject_of(std::string_view message) {
    if (const size_t call = message.find("()"); call != kNowhere) {
        size_t start = call;
        while (start > 0 && is_word_part(message[start - 1]))
            --start;
        return message.substr(start, call - start);
    }
    constexpr std::string_view kVariable = "Undefined variable ";
    if (message.starts_with(kVariable)) return message.substr(kVariable.size());
    const std::string_view quoted = between(message, "\"", "\"");
    return quoted.substr(quoted.rfind('\\') + 1);
}

// Where the word is, if the line has it exactly once.
size_t find_only(std::string_view line, std::string_view word) {
    size_t found = kNowhere;
    for (size_t at = line.find(word); !word.empty() && at != kNowhere; at = line.find(word, at + 1)) {
        const size_t end = at + word.size();
        if (at > 0 && is_word_part(word.front()) && (is_word_part(line[at - 1]) || line[at - 1] == '$'))
            continue;
        if (end < line.size() && is_word_part(word.back()) && is_word_part(line[end])) continue;
        if (found != kNowhere) return kNowhere;
        found = at;
    }
    return found;
}

// Bytecode keeps lines and no columns, so where the message does not tell, this is the whole line.
std::string_view part_to_mark(std::string_view line, std::string_view message) {
    const std::string_view subject = subject_of(message);
    if (const size_t at = find_only(line, subject); at != kNowhere) return line.substr(at, subject.size());
    line.remove_prefix(std::min(line.find_first_not_of(" \t"), line.size()));
    return line.substr(0, line.find_last_not_of(" \t") + 1);
}

// An exception keeps no column, so the source is parsed again. Nothing if the token is not on this line.
std::optional<std::string_view> offending_token(std::string_view source, bool starts_in_code,
                                                std::string_view line) {
    LexerOptions options = configured_lexer_options();
    options.starts_in_code = starts_in_code;
    options.skips_preamble = !starts_in_code;
    const std::optional<SyntaxError> error = parse(source, options).error;
    const size_t line_start = line.data() - source.data();
    if (!error || error->offset < line_start || error->offset > line_start + line.size()) return std::nullopt;
    const std::string_view rest = line.substr(error->offset - line_start);
    const std::string_view quoted = between(error->message, "\"", "\"");
    return rest.substr(0, rest.starts_with(quoted) ? quoted.size() : 1);
}

// The first line, without the place that an uncaught exception's has.
std::string_view headline_of(const RecordedError& error) {
    const std::string_view message = error.message;
    return message.substr(0, std::min(message.find('\n'), message.find(" in " + error.file + ":")));
}

class ErrorHints {
public:
    explicit ErrorHints(MainScript script) : script_(script) {}

    void operator()(const RecordedError& error) {
        const std::string place = fmt::format("{}:{}", error.file, error.line);
        if (!is_fatal(error.severity) &&
            (shown_.size() >= kMaxRememberedLines || !shown_.insert(place).second))
            return;

        std::string text = describe(error);
        // With standard output elsewhere, this is all that the terminal gets.
        if (isatty(STDOUT_FILENO) == 0)
            text.insert(0, safe_for_terminal(fmt::format("{}: {}", place, headline_of(error))) + "\n");
        flush_output();
        std::fwrite(text.data(), 1, text.size(), stderr);
    }

private:
    std::string describe(const RecordedError& error) const {
        const bool is_main = error.file == script_.name;
        const std::optional<std::string> file = is_main ? std::nullopt : read_source(error.file);
        const std::string_view source = file ? std::string_view(*file) : script_.source;
        const std::string_view message = headline_of(error);
        const std::string note = suggestion_for(message);
        const auto line = (is_main || file) && error.line > 0 ? line_of(source, error.line) : std::nullopt;
        if (!line) return note.empty() ? "" : safe_for_terminal(note) + "\n";

        std::string_view marked = part_to_mark(*line, message);
        if (error.severity == Severity::Parse)
            marked = offending_token(source, is_main && script_.starts_in_code, *line).value_or(marked);
        return excerpt(*line, error.line, marked.data() - line->data(), marked.size(), note);
    }

    MainScript script_;
    std::set<std::string> shown_;
};

} // namespace

void show_error_hints(Engine& engine, MainScript script) {
    engine.runtime().state<ErrorState>().on_shown = ErrorHints(script);
}

} // namespace calf
