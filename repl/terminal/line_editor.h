#pragma once

#include <functional>
#include <optional>
#include <string>

#include "modules/editor.h"
#include "repl/session/session.h"
#include "repl/terminal/history_file.h"
#include "repl/terminal/keyboard.h"
#include "repl/terminal/line_source.h"

namespace calf {

// Lines from a terminal, with editing, history and completion.
class LineEditor final : public LineSource {
public:
    using SessionFinder = std::function<Session&()>;

    LineEditor(const EditorModule& library, Console& console, EntryHistory& history, SessionFinder session);
    LineEditor(const LineEditor&) = delete;
    ~LineEditor() override;

    Line read(std::string_view earlier_lines) override;
    bool has_waiting_input() override { return is_standard_input_ready(); }
    bool is_interactive() const override { return true; }

private:
    static LineEditor& of(EditLine* editor);

    void bind_keys();
    void load_history(EntryHistory& history);
    void remember(const std::string& entry);
    void set_prompt(bool is_first_line);
    void set_bracketed_paste(bool is_on);
    void measure_terminal();

    // What libedit calls.
    int read_key(wchar_t& key);
    unsigned char insert_paste();
    unsigned char complete();

    const EditorModule& library_;
    Console& console_;
    SessionFinder session_;
    HistoryFile history_file_{HistoryFile::default_path()};
    bool saves_history_ = !history_file_.path().empty();
    EditLine* editor_ = nullptr;
    History* history_ = nullptr;

    // While a line is read.
    std::optional<Keyboard> keyboard_;
    std::string prompt_;
    bool is_cancelled_ = false;
};

// Whether TERM names a terminal that knows escape sequences.
bool terminal_has_escapes();

} // namespace calf
