#include "repl/session/editing.h"

#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <cerrno>
#include <charconv>
#include <csignal>
#include <cstdlib>
#include <cstring>

#include "engine/command/excerpt.h"
#include "engine/source_texts.h"
#include "frontend/characters.h"
#include "repl/session/completion.h"
#include "repl/session/source_view.h"
#include "runtime/limits/interrupts.h"
#include "runtime/loading/includes.h"

namespace calf {
namespace {

constexpr size_t kEntriesListed = 20;
constexpr std::string_view kOpenTag = "<?php\n";

std::optional<size_t> parse_count(std::string_view text) {
    size_t count = 0;
    const auto [end, error] = std::from_chars(text.begin(), text.end(), count);
    return error == std::errc() && end == text.end() ? std::optional(count) : std::nullopt;
}

// The variables hold a command with its options. The path is only ever an argument.
bool run_editor(const std::string& path, uint32_t line) {
    constexpr const char* kScript = R"(exec ${VISUAL:-${EDITOR:-vi}} "$@")";
    const std::string position = fmt::format("+{}", line);
    std::vector<const char*> arguments{"sh", "-c", kScript, "sh"};
    if (line != 0) arguments.push_back(position.c_str());
    arguments.insert(arguments.end(), {path.c_str(), nullptr});

    pid_t process = 0;
    if (posix_spawn(&process, "/bin/sh", nullptr, nullptr, const_cast<char**>(arguments.data()), environ) !=
        0)
        return false;
    int status = 0;
    while (waitpid(process, &status, 0) < 0 && errno == EINTR) {
    }
    cancel_interrupt(Interrupt::Requested); // A Ctrl-C was meant for the editor.
    return status == 0;
}

// For its owner alone. Its path is empty if it could not be made.
class ScratchFile {
public:
    explicit ScratchFile(std::string_view text) {
        constexpr std::string_view kSuffix = ".php";
        const char* folder = std::getenv("TMPDIR");
        std::string pattern =
            fmt::format("{}/calf-XXXXXX{}", folder != nullptr && *folder == '/' ? folder : P_tmpdir, kSuffix);
        const int file = mkstemps(pattern.data(), kSuffix.size());
        if (file < 0) return;
        const bool is_written = write(file, text.data(), text.size()) == static_cast<ssize_t>(text.size());
        close(file);
        if (is_written) {
            path = std::move(pattern);
        } else {
            unlink(pattern.c_str());
        }
    }
    ScratchFile(const ScratchFile&) = delete;
    ~ScratchFile() { unlink(path.c_str()); }

    std::string path;
};

void complain_of_editor(Command::Call& call) {
    call.evaluator.errors().complain("The editor failed, so nothing is run; VISUAL or EDITOR names another");
}

void edit_and_run(Command::Call& call, std::string_view code) {
    const std::string before = fmt::format("{}{}\n", kOpenTag, code);
    const ScratchFile file(before);
    if (file.path.empty())
        return call.evaluator.errors().complain(
            fmt::format("Could not make a file to edit: {}", std::strerror(errno)));
    if (!run_editor(file.path, 0)) return complain_of_editor(call);

    const std::string after = read_source(file.path).value_or("");
    std::string_view entry = trimmed(chars::without_byte_order_mark(after));
    if (entry.starts_with(trimmed(kOpenTag))) entry = trimmed(entry.substr(trimmed(kOpenTag).size()));
    if (after == before || entry.empty())
        return call.evaluator.errors().hint("nothing was changed, so nothing is run");
    call.history.add(std::string(entry));
    call.evaluator.evaluate(entry);
}

void edit_file(Command::Call& call, const std::string& path, uint32_t line) {
    if (!run_editor(path.starts_with('/') ? path : "./" + path, line)) return complain_of_editor(call);
    call.evaluator.errors().hint(fmt::format(":load {} runs it", path));
}

void edit_declaration(Command::Call& call, const SourceRange& range) {
    if (range.file.empty())
        return call.evaluator.errors().complain(fmt::format("{} is built in", call.argument));
    if (range.file.starts_with('/') && access(range.file.c_str(), F_OK) == 0)
        return edit_file(call, range.file, range.first_line);
    const std::span<const std::string_view> lines = SourceTexts::current().lines_of(range.file);
    std::string code;
    for (size_t number = range.first_line; number <= std::min<size_t>(range.last_line, lines.size());
         ++number) {
        code.append(lines[number - 1]).append("\n");
    }
    edit_and_run(call, trimmed(code));
}

std::string_view last_code_in(const EntryHistory& history) {
    for (size_t index = history.entries.size(); index-- > 0;) {
        if (split_command(history.entries[index]).name.empty()) return history.entries[index];
    }
    return "";
}

} // namespace

void show_history(Command::Call& call) {
    const std::vector<std::string>& entries = call.history.entries;
    const std::optional<size_t> count = parse_count(call.argument);
    std::vector<size_t> listed;
    for (size_t index = entries.size(); index-- > 0 && listed.size() < count.value_or(kEntriesListed);) {
        const bool is_this_command =
            index + 1 == entries.size() && !split_command(entries[index]).name.empty();
        if (!is_this_command && (count || entries[index].find(call.argument) != std::string::npos))
            listed.push_back(index);
    }
    if (listed.empty()) call.console.write_line("No entries were found.");
    for (size_t position = listed.size(); position-- > 0;) {
        std::string margin = fmt::format("{:>5}", listed[position] + 1);
        for (const std::string_view line : split_source_lines(entries[listed[position]])) {
            call.console.write_line(
                fmt::format("{}  {}", call.console.paint(Style::Faint, margin), safe_for_terminal(line)));
            margin.assign(margin.size(), ' ');
        }
    }
}

void edit(Command::Call& call) {
    const std::vector<std::string>& entries = call.history.entries;
    if (call.argument.empty()) return edit_and_run(call, last_code_in(call.history));
    if (const std::optional<size_t> number = parse_count(call.argument)) {
        if (*number >= 1 && *number <= entries.size()) return edit_and_run(call, entries[*number - 1]);
        return call.evaluator.errors().complain(fmt::format("The history has no entry {}", *number));
    }
    if (call.argument.find_first_of("./") != std::string_view::npos)
        return edit_file(call, path_in(call.argument), 0);
    if (const std::optional<SourceRange> range =
            find_source(bare_name(call.argument), call.evaluator.scope()))
        return edit_declaration(call, *range);
    call.evaluator.errors().complain(fmt::format("{} is not a function, method or class", call.argument));
}

} // namespace calf
