#include "engine/command/error_hints.h"

#include <fmt/format.h>
#include <unistd.h>

#include <algorithm>
#include <cstdio>
#include <optional>
#include <set>
#include <string>

#include "compiler/parsing.h"
#include "engine/command/excerpt.h"
#include "engine/command/near_names.h"
#include "engine/source_texts.h"
#include "frontend/characters.h"
#include "frontend/lexer.h"
#include "runtime/diagnostics/error_state.h"
#include "runtime/loading/includes.h"
#include "runtime/model/runtime.h"
#include "runtime/output/output.h"

namespace calf {
namespace {

using chars::is_word_part;

constexpr size_t kNowhere = std::string_view::npos;
constexpr size_t kMaxRememberedLines = 1000;

std::optional<std::string_view> line_of(std::string_view source, uint32_t number) {
    const std::vector<std::string_view> lines = split_source_lines(source);
    return number <= lines.size() ? std::optional(lines[number - 1]) : std::nullopt;
}

// Where the text has the word by itself, from `start` on.
size_t find_word(std::string_view text, std::string_view word, size_t start = 0) {
    for (size_t at = text.find(word, start); !word.empty() && at != kNowhere; at = text.find(word, at + 1)) {
        const size_t end = at + word.size();
        const bool has_head =
            at > 0 && is_word_part(word.front()) && (is_word_part(text[at - 1]) || text[at - 1] == '$');
        const bool has_tail = end < text.size() && is_word_part(word.back()) && is_word_part(text[end]);
        if (!has_head && !has_tail) return at;
    }
    return kNowhere;
}

// What a message would call the token: a variable, a name without its namespace, or what a string holds.
std::string_view name_in(const Token& token) {
    const std::string_view text = token.text;
    if (token.kind == Tok::QuotedString) return text.substr(1, text.size() - 2);
    const bool is_name =
        token.kind == Tok::Variable || token.kind == Tok::Identifier || text.find('\\') != kNowhere;
    return is_name ? text.substr(text.rfind('\\') + 1) : "";
}

// Bytecode keeps lines and no columns. So this is the first name in the message that the line has, if it has
// that just once, and otherwise the whole line.
std::string_view part_to_mark(std::string_view line, std::string_view message) {
    std::string_view subject;
    Lexer lexer(line, {.starts_in_code = true});
    for (Token token = lexer.next(); token.kind != Tok::End; token = lexer.next()) {
        if (find_word(message, name_in(token)) < find_word(message, subject)) subject = name_in(token);
    }
    if (!subject.empty() && find_word(line, subject, find_word(line, subject) + 1) == kNowhere)
        return subject;
    return trimmed(line);
}

std::string_view headline_of(const RecordedError& error) {
    const std::string_view text = error.headline.empty() ? error.message : error.headline;
    return text.substr(0, text.find('\n'));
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
    return rest.substr(0, std::max<size_t>(Lexer(rest, {.starts_in_code = true}).next().text.size(), 1));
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
        const std::string note = suggestion_for(error.undefined_function);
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
