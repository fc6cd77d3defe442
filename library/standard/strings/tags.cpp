#include <string>
#include <utility>

#include "library/standard/strings/html.h"
#include "library/standard/strings/tables.h"
#include "library/standard/strings/text.h"
#include "runtime/operations/conversions.h"
#include "runtime/values/string_builder.h"

namespace calf {
namespace {

// "<A href=x>", "</a>" and "<a/>" all give "<a>".
std::string normalized_tag(std::string_view tag) {
    std::string name;
    bool has_started = false;
    for (size_t at = 0; tag[at] != '>'; ++at) {
        const char byte = tag[at];
        if (is_space(byte)) {
            if (has_started) break;
            continue;
        }
        has_started = has_started || byte != '<';
        if (byte != '/' || (tag[at - 1] != '<' && tag[at + 1] != '>')) name += to_lower(byte);
    }
    return name + '>';
}

// Each state has a method that takes one byte and gives the next state.
class TagStripper {
public:
    TagStripper(std::string_view input, std::string_view allowed, bool spaces_open_tags = false)
        : input_(input), allowed_(allowed), spaces_open_tags_(spaces_open_tags), out_(input.size()) {}

    StringRef run() {
        State state = State::Text;
        for (; at_ < input_.size(); ++at_) {
            if (state == State::Text) copy_plain_text();
            if (state == State::Tag && allowed_.empty()) skip_plain_part_of_tag();
            if (at_ < input_.size()) state = step(state, input_[at_]);
        }
        return out_.take();
    }

private:
    enum class State : uint8_t { Text, Tag, Code, Declaration, Comment };

    void copy_plain_text() {
        static constexpr ByteSet kSpecial(std::string_view("<>\0", 3));
        const size_t start = std::exchange(at_, kSpecial.next_member(input_, at_));
        out_ << input_.substr(start, at_ - start);
    }

    void skip_plain_part_of_tag() {
        static constexpr ByteSet kSpecial("<>!?\"'");
        at_ = kSpecial.next_member(input_, at_);
    }

    State step(State state, char byte) {
        switch (state) {
        case State::Text:
            return in_text(byte);
        case State::Tag:
            return in_tag(byte);
        case State::Code:
            return in_code(byte);
        case State::Declaration:
            return in_declaration(byte);
        default:
            return byte == '>' && !quote_ && follows("--") ? State::Text : State::Comment;
        }
    }

    bool follows(std::string_view text) const {
        return at_ >= text.size() &&
               equals_ignoring_case(input_.substr(at_ - text.size(), text.size()), text);
    }
    bool precedes_space() const { return !spaces_open_tags_ && is_space(peek_at(input_, at_ + 1)); }
    static bool is_quote(char byte) { return byte == '"' || byte == '\''; }

    void toggle_quote(char byte) {
        if (!quote_ || quote_ == byte) quote_ = quote_ ? '\0' : byte;
    }

    // Whether a ">" is neither quoted nor the match of a nested "<".
    bool takes_closer() {
        if (depth_ == 0) return !quote_;
        --depth_;
        return false;
    }

    State in_text(char byte) {
        if (byte == '<' && !precedes_space()) {
            if (!allowed_.empty()) tag_.assign(1, '<');
            code_quote_ = '\0';
            return State::Tag;
        }
        if (byte != '\0' && (byte != '>' || takes_closer())) out_ << byte;
        return State::Text;
    }

    State in_tag(char byte) {
        if (byte == '>') return takes_closer() && !(is_xml_ && follows("-")) ? end_tag() : State::Tag;
        if (byte == '\0' || (byte == '<' && quote_)) return State::Tag;
        if (byte == '<' && !precedes_space()) {
            ++depth_;
            return State::Tag;
        }
        if (byte == '!' && follows("<")) {
            code_quote_ = '\0';
            return State::Declaration;
        }
        if (byte == '?' && follows("<")) {
            parentheses_ = 0;
            return State::Code;
        }
        if (is_quote(byte)) toggle_quote(byte);
        if (!allowed_.empty()) tag_ += byte;
        return State::Tag;
    }

    State end_tag() {
        is_xml_ = false;
        if (allowed_.empty()) return State::Text;
        tag_ += '>';
        if (allowed_.find(normalized_tag(tag_)) != kNotFound) out_ << tag_;
        return State::Text;
    }

    State in_code(char byte) {
        if (byte == '>') {
            if (takes_closer() && parentheses_ == 0 && code_quote_ != '"' && follows("?")) return State::Text;
        } else if (byte == '(' || byte == ')') {
            if (!code_quote_) parentheses_ += byte == '(' ? 1 : -1;
        } else if (is_quote(byte) && !follows("\\")) {
            code_quote_ = code_quote_ == byte ? '\0' : byte;
            toggle_quote(byte);
        } else if (to_lower(byte) == 'l' && at_ > 4 && follows("<?xm")) {
            is_xml_ = true;
            return State::Tag;
        }
        return State::Code;
    }

    State in_declaration(char byte) {
        if (byte == '>' && takes_closer()) return State::Text;
        if (byte == '-' && follows("!-")) return State::Comment;
        if (to_lower(byte) == 'e' && follows("doctyp")) return State::Tag;
        if (is_quote(byte) && !follows("\\")) toggle_quote(byte);
        return State::Declaration;
    }

    std::string_view input_;
    std::string_view allowed_;
    bool spaces_open_tags_;
    StringBuilder out_;
    std::string tag_; // The tag being read, in case it is allowed.
    size_t at_ = 0;
    size_t depth_ = 0;
    int64_t parentheses_ = 0;
    char quote_ = '\0';
    char code_quote_ = '\0'; // Unlike quote_, either kind of quote replaces the other.
    bool is_xml_ = false;
};

StringRef list_tags(const Value& tags) {
    if (!tags.is_array()) return to_string(tags);
    StringBuilder list;
    for (const Array::Entry& entry : tags.as_array()) {
        list << '<' << *to_string(entry.value) << '>';
    }
    return list.take();
}

StringRef strip_tags(const String& text, const Value& allowed_tags) {
    const StringRef allowed = lowercase_string(*list_tags(allowed_tags));
    if (text.view().find('<') == kNotFound && text.view().find('\0') == kNotFound) return text;
    return TagStripper(text, until_nul(*allowed)).run();
}

constexpr Builtin kTagsFunctions[] = {
    builtin<strip_tags>("strip_tags(string $string, array|string|null $allowed_tags = null): string"),
};

} // namespace

StringRef strip_every_tag(std::string_view text) {
    return TagStripper(text, "", true).run();
}

void add_tag_functions(Library& library) {
    library.add(kStringsArea, kTagsFunctions);
}

} // namespace calf
