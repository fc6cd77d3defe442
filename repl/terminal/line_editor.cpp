#include "repl/terminal/line_editor.h"

#include <fmt/format.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <utility>

#include "repl/terminal/choices.h"
#include "runtime/loading/modules.h"

namespace calf {
namespace {

using Event = Keyboard::Event;

constexpr int kMostEntriesRecalled = 10'000;
constexpr std::wstring_view kEndOfPaste = L"\x1B[201~";

struct Binding {
    const char* keys;
    const char* action;
};

// Beyond libedit's emacs keys: ours, and those that people know from their shell.
constexpr Binding kBindings[] = {
    {"^I", "calf-complete"},       {"\\e[200~", "calf-paste"},   {"^R", "em-inc-search-prev"},
    {"^W", "ed-delete-prev-word"}, {"^U", "vi-kill-line-prev"},  {"\\e[3~", "ed-delete-next-char"},
    {"\\e[1~", "ed-move-to-beg"},  {"\\e[4~", "ed-move-to-end"}, {"\\e[1;5C", "em-next-word"},
    {"\\e[1;5D", "ed-prev-word"},  {"\\e[1;3C", "em-next-word"}, {"\\e[1;3D", "ed-prev-word"},
};

bool is_enter(wchar_t key) {
    return key == L'\n' || key == L'\r';
}

} // namespace

bool terminal_has_escapes() {
    const char* name = std::getenv("TERM");
    return name == nullptr || std::strcmp(name, "dumb") != 0;
}

LineEditor::LineEditor(const EditorModule& library, Console& console, EntryHistory& history,
                       SessionFinder session)
    : library_(library), console_(console), session_(std::move(session)) {
    const Utf8Locale locale;
    editor_ = library_.el_init("calf", stdin, stdout, stderr);
    library_.el_set(editor_, EL_CLIENTDATA, this);
    library_.el_set(
        editor_, EL_PROMPT, +[](EditLine* editor) { return of(editor).prompt_.data(); });
    library_.el_set(
        editor_, EL_GETCFN, +[](EditLine* editor, wchar_t* key) { return of(editor).read_key(*key); });
    load_history(history);
    bind_keys();
    library_.el_source(editor_, nullptr); // ~/.editrc
    measure_terminal();
}

LineEditor::~LineEditor() {
    library_.el_end(editor_);
    library_.history_end(history_);
}

// A callback gets nothing but the EditLine, so it has to look the library up again.
LineEditor& LineEditor::of(EditLine* editor) {
    void* self = nullptr;
    require_module<EditorModule>().el_get(editor, EL_CLIENTDATA, &self);
    return *static_cast<LineEditor*>(self);
}

void LineEditor::bind_keys() {
    library_.el_set(editor_, EL_EDITOR, "emacs");
    library_.el_set(
        editor_, EL_ADDFN, "calf-complete", "Complete the word",
        +[](EditLine* editor, wint_t /*key*/) { return of(editor).complete(); });
    library_.el_set(
        editor_, EL_ADDFN, "calf-paste", "Insert pasted text as it is",
        +[](EditLine* editor, wint_t /*key*/) { return of(editor).insert_paste(); });
    for (const Binding& binding : kBindings) {
        library_.el_set(editor_, EL_BIND, binding.keys, binding.action, nullptr);
    }
}

void LineEditor::load_history(EntryHistory& history) {
    HistEvent event{};
    history_ = library_.history_init();
    library_.history(history_, &event, H_SETSIZE, kMostEntriesRecalled);
    library_.history(history_, &event, H_SETUNIQUE, 1);
    history.entries = history_file_.read_recent();
    history.on_added = [this](const std::string& entry) { remember(entry); };
    for (const std::string& entry : history.entries) {
        // libedit would take one that is not UTF-8 for the end of the history.
        const bool is_text = std::mbstowcs(nullptr, entry.c_str(), 0) != static_cast<size_t>(-1);
        if (is_text) library_.history(history_, &event, H_ENTER, entry.c_str());
    }
    library_.el_set(editor_, EL_HIST, library_.history, history_);
}

void LineEditor::remember(const std::string& entry) {
    HistEvent event{};
    library_.history(history_, &event, H_ENTER, entry.c_str());
    if (!saves_history_ || history_file_.append(entry)) return;
    saves_history_ = false;
    console_.write_line(
        fmt::format("calf: history is not saved in {}: {}", history_file_.path(), std::strerror(errno)));
}

Line LineEditor::read(std::string_view earlier_lines) {
    keyboard_.emplace();
    is_cancelled_ = false;
    set_prompt(earlier_lines.empty());
    measure_terminal();
    // From before the prompt shows, or the terminal would echo the first keys itself.
    library_.el_set(editor_, EL_PREP_TERM, 1);
    set_bracketed_paste(true);
    int size = 0;
    const char* text = library_.el_gets(editor_, &size);
    Line line{text != nullptr ? Line::Kind::Text : Line::Kind::End, text != nullptr ? text : ""};
    set_bracketed_paste(false);
    keyboard_.reset();

    if (is_cancelled_) {
        const bool was_empty = earlier_lines.empty() && line.text.size() <= 1;
        console_.write_line(console_.paint(Style::Faint, was_empty ? "(Ctrl-D leaves)" : "(cancelled)"));
        return {Line::Kind::Cancelled};
    }
    if (line.kind == Line::Kind::End) console_.write("\n");
    if (line.text.ends_with('\n')) line.text.pop_back();
    return line;
}

void LineEditor::set_prompt(bool is_first_line) {
    prompt_ = session_().title() + "> ";
    if (!is_first_line) prompt_ = fmt::format("{:>{}}", "... ", count_characters(prompt_));
}

// The terminal then marks pasted text, so that its tabs and line breaks are not taken for keys.
void LineEditor::set_bracketed_paste(bool is_on) {
    if (terminal_has_escapes()) std::fputs(is_on ? "\x1B[?2004h" : "\x1B[?2004l", stdout);
    std::fflush(stdout);
}

void LineEditor::measure_terminal() {
    winsize size{};
    if (ioctl(STDOUT_FILENO, TIOCGWINSZ, &size) == 0 && size.ws_col != 0) console_.columns = size.ws_col;
    library_.el_resize(editor_);
}

// Returns 1 for a key, and 0 at the end of the input. After Ctrl-C every key is Enter, which ends any mode.
int LineEditor::read_key(wchar_t& key) {
    while (!is_cancelled_) {
        const Event event = keyboard_->next();
        switch (event.kind) {
        case Event::Kind::Character:
            key = event.character;
            return 1;
        case Event::Kind::Interrupt:
            is_cancelled_ = true;
            break;
        case Event::Kind::Resume:
            // The shell has had the terminal, with settings of its own.
            library_.el_set(editor_, EL_PREP_TERM, 0);
            library_.el_set(editor_, EL_PREP_TERM, 1);
            set_bracketed_paste(true);
            library_.el_set(editor_, EL_REFRESH);
            break;
        case Event::Kind::Resize:
            measure_terminal();
            std::fputs("\r", stdout);
            library_.el_set(editor_, EL_REFRESH);
            break;
        case Event::Kind::End:
            return 0;
        }
    }
    key = L'\n';
    return 1;
}

unsigned char LineEditor::insert_paste() {
    std::wstring text;
    wchar_t previous = 0;
    for (wchar_t key = 0; !text.ends_with(kEndOfPaste); previous = key) {
        if (read_key(key) != 1 || is_cancelled_) return CC_ERROR;
        // libedit has the terminal swap the two, so this pair is a CR LF.
        if (previous == L'\n' && key == L'\r') continue;
        text += is_enter(key) ? L'\n' : key;
    }
    text.resize(text.size() - kEndOfPaste.size());
    library_.el_winsertstr(editor_, text.c_str());
    return CC_REFRESH;
}

unsigned char LineEditor::complete() {
    const LineInfo& line = *library_.el_line(editor_);
    const std::string text(line.buffer, line.cursor);
    const auto [start, words] = session_().complete(text);
    const std::string_view typed = std::string_view(text).substr(start);
    const std::string common(words.empty() ? typed : common_start(words));

    // In a paste that the terminal did not mark, more text is waiting behind the tab.
    const std::optional<wchar_t> next_key = keyboard_->peek();
    const bool is_pasted = next_key && !is_enter(*next_key) && *next_key != L'\t';
    const bool indents = words.empty() && text.find_last_of(" \t\n") + 1 == text.size();
    if (indents || (is_pasted && (words.size() != 1 || common == typed))) {
        library_.el_insertstr(editor_, "\t");
        return CC_REFRESH;
    }
    if (common != typed && common.size() >= typed.size()) {
        library_.el_deletestr(editor_, static_cast<int>(count_characters(typed)));
        library_.el_insertstr(editor_, common.c_str());
        return CC_REFRESH;
    }
    if (words.size() <= 1) return CC_REFRESH_BEEP;
    std::fputs(("\n" + tabulate(words, console_.columns)).c_str(), stdout);
    return CC_REDISPLAY;
}

} // namespace calf
