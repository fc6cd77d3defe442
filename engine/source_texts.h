#pragma once

#include <cstdint>
#include <map>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace calf {

// Without their ends, which are the lexer's: LF, CRLF or CR.
std::vector<std::string_view> split_source_lines(std::string_view source);

// The text of an engine's code, for whatever shows lines of it. One that was not kept is read from its file.
class SourceTexts {
public:
    static SourceTexts& current();

    void keep(std::string_view file, std::string_view text);
    // As keep(), for a name that can stand for several texts at once, as an eval()'s does. It then has none.
    void keep_unless_ambiguous(std::string_view name, std::string_view text);

    // These are empty if the text is lost, and last until it is replaced.
    std::string_view text_of(std::string_view file) { return source_of(file).text; }
    std::span<const std::string_view> lines_of(std::string_view file);
    // Without its indentation, cut if it is long, and safe for a terminal. Empty if there is no such line.
    std::string brief_line(std::string_view file, uint32_t number);

    bool keeps_loaded_code = false;

private:
    struct Source {
        std::string text;
        std::vector<std::string_view> lines; // Once they are asked for.
    };

    Source& source_of(std::string_view file);

    std::map<std::string, Source, std::less<>> sources_;
};

} // namespace calf
