#include <algorithm>
#include <utility>

#include "library/standard/files/filters/built_in.h"
#include "library/standard/strings/text.h"
#include "runtime/values/string_builder.h"

namespace calf::files {
namespace {

bool is_line_blank(char byte) {
    return byte == ' ' || byte == '\t';
}

class QuotedPrintableEncoder final : public ByteFilter {
public:
    QuotedPrintableEncoder(LineLayout layout, QuotingOptions options)
        : layout_(std::move(layout)),
          options_(options),
          keeps_endings_(!options.is_binary && !layout_.ending.empty()) {}

private:
    bool convert(std::string_view input, StringBuilder& output) override {
        held_ += input;
        encode_held(output, false);
        return true;
    }

    bool drain(FilterFlush /*flush*/, StringBuilder& output) override {
        encode_held(output, true);
        return true;
    }

    // What may be the start of a line ending stays held, unless nothing more is to come.
    void encode_held(StringBuilder& output, bool is_last) {
        std::string_view rest = held_;
        while (!rest.empty()) {
            if (keeps_endings_ && rest.starts_with(layout_.ending)) {
                output << layout_.ending;
                column_ = 0;
                rest.remove_prefix(layout_.ending.size());
            } else if (keeps_endings_ && !is_last && layout_.ending.starts_with(rest)) {
                break;
            } else if (is_line_blank(rest.front()) && !options_.is_binary) {
                rest.remove_prefix(put_blanks(rest, output));
            } else {
                put(rest.front(), needs_quoting(rest.front()), output);
                rest.remove_prefix(1);
            }
        }
        held_.erase(0, held_.size() - rest.size());
    }

    bool needs_quoting(char byte) const {
        if (options_.quotes_line_starts && (column_ == 0 || layout_.width == 0)) return true;
        return byte < '!' || byte > '~' || byte == '=';
    }

    // Those that end a line are quoted, and PHP looks no further than the last byte but one. Gives their
    // number.
    size_t put_blanks(std::string_view text, StringBuilder& output) {
        const std::string_view blanks = text.substr(0, text.find_first_not_of(" \t"));
        const std::string_view seen = text.substr(0, text.size() - 1);
        const std::string_view next =
            seen.substr(std::min(blanks.size(), seen.size()), layout_.ending.size());
        const bool ends_line = keeps_endings_ && layout_.ending.starts_with(next);
        for (const char blank : blanks) {
            put(blank, ends_line, output);
        }
        return blanks.size();
    }

    void put(char byte, bool is_quoted, StringBuilder& output) {
        const auto code = static_cast<unsigned char>(byte);
        const char quoted[] = {'=', kUpperHexDigits[code >> 4], kUpperHexDigits[code & 15]};
        const std::string_view text =
            is_quoted ? std::string_view(quoted, sizeof quoted) : std::string_view(&byte, 1);
        if (layout_.width != 0 && column_ + text.size() >= layout_.width) {
            output << '=' << layout_.ending;
            column_ = 0;
        }
        output << text;
        column_ += text.size();
    }

    LineLayout layout_;
    QuotingOptions options_;
    bool keeps_endings_;
    std::string held_;
    size_t column_ = 0;
};

class QuotedPrintableDecoder final : public DecodingFilter {
public:
    QuotedPrintableDecoder(std::string_view name, std::string line_ending)
        : DecodingFilter(name), line_ending_(std::move(line_ending)) {}

private:
    // After an equals sign come two digits, or blanks and a line ending.
    enum class Place : uint8_t { Text, Sign, Digit, Blanks, Ending, CarriageReturn };

    bool convert(std::string_view input, StringBuilder& output) override {
        for (const char byte : input) {
            if (!accepts(byte, output)) return refuse_input();
        }
        return true;
    }

    bool accepts(char byte, StringBuilder& output) {
        switch (std::exchange(place_, Place::Text)) {
        case Place::CarriageReturn:
            return byte == '\n' || accepts(byte, output);
        case Place::Text:
            if (byte == '=') {
                place_ = Place::Sign;
            } else {
                output << byte;
            }
            return true;
        case Place::Sign:
            return accepts_after_sign(byte);
        case Place::Digit:
            output << static_cast<char>(high_digit_ * 16 + hex_digit_value(byte));
            return hex_digit_value(byte) >= 0;
        case Place::Blanks:
            return accepts_ending(byte) || accepts_blank(byte);
        case Place::Ending:
            return accepts_ending(byte);
        }
        return false;
    }

    bool accepts_after_sign(char byte) {
        matched_ = 0;
        if (accepts_blank(byte) || accepts_ending(byte)) return true;
        if (line_ending_.empty() && (byte == '\r' || byte == '\n')) {
            if (byte == '\r') place_ = Place::CarriageReturn;
            return true;
        }
        high_digit_ = hex_digit_value(byte);
        place_ = Place::Digit;
        return high_digit_ >= 0;
    }

    bool accepts_blank(char byte) {
        if (is_line_blank(byte)) place_ = Place::Blanks;
        return is_line_blank(byte);
    }

    bool accepts_ending(char byte) {
        if (matched_ >= line_ending_.size() || line_ending_[matched_] != byte) return false;
        if (++matched_ < line_ending_.size()) place_ = Place::Ending;
        return true;
    }

    std::string line_ending_; // If it is empty, any will do, but only just after the sign.
    size_t matched_ = 0;      // Of the line ending.
    int high_digit_ = 0;
    Place place_ = Place::Text;
};

} // namespace

Ref<Filter> make_quoted_printable_encoder(LineLayout layout, QuotingOptions options) {
    return make_cell<QuotedPrintableEncoder>(std::move(layout), options);
}

Ref<Filter> make_quoted_printable_decoder(std::string_view name, std::string line_ending) {
    return make_cell<QuotedPrintableDecoder>(name, std::move(line_ending));
}

} // namespace calf::files
