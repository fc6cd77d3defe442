#include <algorithm>

#include "library/standard/strings/tables.h"
#include "library/standard/strings/text.h"
#include "runtime/values/string_builder.h"

// Repeating, padding and breaking into lines.
namespace calf {
namespace {

enum PadType : int64_t { kPadLeft, kPadRight, kPadBoth };

// Fills `size` bytes with copies of `pattern`, the last of which may be cut short. Returns the end.
char* fill_with(char* out, size_t size, std::string_view pattern) {
    if (pattern.size() == 1) return std::fill_n(out, size, pattern[0]);
    char* end = write_text(out, pattern.substr(0, size));
    while (end < out + size) {
        end = write_text(end, {out, static_cast<size_t>(std::min(end - out, out + size - end))});
    }
    return end;
}

StringRef filler(size_t size, std::string_view padding) {
    StringRef text = String::uninitialized(size);
    fill_with(text->mutable_data(), size, padding);
    return text;
}

StringRef str_repeat(std::string_view text, int64_t times) {
    if (times < 0) throw_argument_value_error(2, "must be greater than or equal to 0");
    if (text.empty() || times == 0) return String::empty();
    return filler(checked_size(text.size(), times), text);
}

StringRef str_pad(StringRef text, int64_t length, std::string_view padding, int64_t type) {
    if (length <= static_cast<int64_t>(text->size())) return text;
    if (padding.empty()) throw_argument_value_error(3, "must not be empty");
    if (type < kPadLeft || type > kPadBoth) {
        throw_argument_value_error(4, "must be STR_PAD_LEFT, STR_PAD_RIGHT, or STR_PAD_BOTH");
    }
    const size_t gap = length - text->size();
    const size_t left = type == kPadBoth ? gap / 2 : (type == kPadLeft ? gap : 0);
    if (text->is_long() && gap < text->size()) {
        text = String::prepend(*filler(left, padding), *text);
        String::append(text, *filler(gap - left, padding));
        return text;
    }
    StringRef result = String::uninitialized(length);
    char* out = fill_with(result->mutable_data(), left, padding);
    fill_with(write_text(out, *text), gap - left, padding);
    return result;
}

StringRef chunk_split(std::string_view text, int64_t length, std::string_view separator) {
    if (length < 1) throw_argument_value_error(2, "must be greater than 0");
    const auto step = static_cast<size_t>(length);
    const size_t chunks = std::max<size_t>((text.size() + step - 1) / step, 1);
    StringRef result = String::uninitialized(checked_size(chunks, separator.size(), text.size()));
    char* out = result->mutable_data();
    for (size_t chunk = 0; chunk < chunks; ++chunk) {
        out = write_text(write_text(out, text.substr(chunk * step, step)), separator);
    }
    return result;
}

// A one-byte break only ever takes the place of a space.
StringRef wrap_in_place(std::string_view text, int64_t width, char line_break) {
    StringRef result = String::uninitialized(text.size());
    char* out = result->mutable_data();
    write_text(out, text);
    int64_t line_start = 0;
    int64_t last_space = 0;
    for (int64_t at = 0; at < static_cast<int64_t>(text.size()); ++at) {
        if (text[at] == line_break) {
            line_start = last_space = at + 1;
            continue;
        }
        if (text[at] == ' ') last_space = at;
        if (at - line_start >= width && (text[at] == ' ' || line_start != last_space)) {
            out[last_space] = line_break;
            line_start = last_space + 1;
        }
    }
    return result;
}

StringRef wrap(std::string_view text, int64_t width, std::string_view line_break, bool cuts_words) {
    // PHP reserves room for the worst case, so a hopeless call fails at once.
    const size_t most_breaks = width > 0 ? text.size() / width + 1 : text.size();
    StringBuilder out(checked_size(most_breaks, line_break.size(), text.size()));
    size_t line_start = 0;
    size_t last_space = 0;
    const auto end_line = [&](size_t end, size_t next_start) {
        out << text.substr(line_start, end - line_start) << line_break;
        line_start = next_start;
    };
    for (size_t at = 0; at < text.size(); ++at) {
        const bool is_full = static_cast<int64_t>(at - line_start) >= width;
        if (text[at] == line_break[0] && at + line_break.size() < text.size() &&
            text.substr(at).starts_with(line_break)) {
            last_space = at + line_break.size();
            end_line(at, last_space);
            at = last_space - 1;
        } else if (text[at] == ' ') {
            if (is_full) end_line(at, at + 1);
            last_space = at;
        } else if (is_full && line_start < last_space) {
            end_line(last_space, last_space + 1);
            ++last_space;
        } else if (is_full && cuts_words) {
            end_line(at, at);
            last_space = at;
        }
    }
    out << text.substr(line_start);
    return out.take();
}

StringRef wordwrap(std::string_view text, int64_t width, std::string_view line_break, bool cuts_words) {
    if (text.empty()) return String::empty();
    if (line_break.empty()) throw_argument_value_error(3, "must not be empty");
    if (width == 0 && cuts_words)
        throw_argument_value_error(4, "cannot be true when argument #2 ($width) is 0");
    if (line_break.size() == 1 && !cuts_words) return wrap_in_place(text, width, line_break[0]);
    return wrap(text, width, line_break, cuts_words);
}

StringRef nl2br(const String& text, bool use_xhtml) {
    static constexpr ByteSet kLineEnds("\r\n");
    const std::string_view tag = use_xhtml ? "<br />" : "<br>";
    return rewrite_bytes(text, kLineEnds, [&](StringBuilder& out, size_t at) {
        const char next = peek_at(text, at + 1);
        const size_t size = kLineEnds.contains(next) && next != text.view()[at] ? 2 : 1;
        out << tag << text.view().substr(at, size);
        return at + size;
    });
}

constexpr Builtin kLayoutFunctions[] = {
    builtin<str_repeat>("str_repeat(string $string, int $times): string"),
    builtin<str_pad>("str_pad(string $string, int $length, string $pad_string = ' ', "
                     "int $pad_type = STR_PAD_RIGHT): string"),
    builtin<chunk_split>(
        R"(chunk_split(string $string, int $length = 76, string $separator = "\r\n"): string)"),
    builtin<wordwrap>(R"(wordwrap(string $string, int $width = 75, string $break = "\n", )"
                      "bool $cut_long_words = false): string"),
    builtin<nl2br>("nl2br(string $string, bool $use_xhtml = true): string"),
};

constexpr BuiltinConstant kLayoutConstants[] = {
    {"STR_PAD_LEFT", kPadLeft},
    {"STR_PAD_RIGHT", kPadRight},
    {"STR_PAD_BOTH", kPadBoth},
};

} // namespace

void add_layout_functions(Library& library) {
    library.add(kStringsArea, kLayoutFunctions);
    library.add(kLayoutConstants);
}

} // namespace calf
