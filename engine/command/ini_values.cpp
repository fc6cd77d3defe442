#include "engine/command/ini_values.h"

#include <cstdlib>

#include "runtime/binding/constants.h"
#include "runtime/values/ascii.h"

namespace calf {
namespace {

constexpr std::string_view kBlanks = " \t";
constexpr std::string_view kEndsOfText = "|&^~!();=";
constexpr std::string_view kEndsOfWord = "|&^~!();= \t\"'$";
constexpr int kMaxDepth = 64;

struct Malformed {};

int to_int(const std::string& text) {
    return static_cast<int>(std::strtoll(text.c_str(), nullptr, 10));
}

std::string meaning_of_word(std::string_view word) {
    const std::string folded = lowercase(word);
    if (folded == "on" || folded == "yes" || folded == "true") return "1";
    for (const char* no : {"off", "no", "false", "none", "null"}) {
        if (folded == no) return "";
    }
    const Value* constant = find_constant(word);
    if (constant != nullptr && constant->is_int()) return std::to_string(constant->as_int());
    return std::string(constant != nullptr && constant->is_string() ? constant->as_string().view() : word);
}

class IniReader {
public:
    explicit IniReader(std::string_view text) : rest_(text) {}

    std::string read_value() {
        std::string value = read_expression(0);
        if (!rest_.empty() && !accept(";")) throw Malformed{};
        return value;
    }

    // The inside of double quotes, up to the closing one or the end.
    std::string read_quoted() {
        std::string text;
        while (!rest_.empty() && !rest_.starts_with('"')) {
            if (accept("${")) {
                text += read_variable();
                continue;
            }
            if (rest_.starts_with("\\\"") || rest_.starts_with("\\\\") || rest_.starts_with("\\$")) take(1);
            text += take(1);
        }
        return text;
    }

private:
    // The three binary operators bind equally.
    std::string read_expression(int depth) {
        std::string value = read_operand(depth);
        while (rest_.find_first_of("|&^") == 0) {
            const char operation = take(1).front();
            const int left = to_int(value);
            const int right = to_int(read_operand(depth));
            value = std::to_string(operation == '|'   ? left | right
                                   : operation == '&' ? left & right
                                                      : left ^ right);
        }
        return value;
    }

    std::string read_operand(int depth) {
        skip_blanks();
        if (rest_.empty() || depth > kMaxDepth) throw Malformed{};
        if (accept("~")) return std::to_string(~to_int(read_operand(depth + 1)));
        if (accept("!")) return to_int(read_operand(depth + 1)) == 0 ? "1" : "0";
        if (!accept("(")) return read_text();
        std::string value = read_expression(depth + 1);
        if (!accept(")")) throw Malformed{};
        skip_blanks();
        return value;
    }

    std::string read_text() {
        if (is_at_end_of_text()) throw Malformed{};
        std::string text;
        while (!is_at_end_of_text()) {
            text += read_piece();
            const std::string_view blanks = skip_blanks();
            if (!is_at_end_of_text()) text += blanks;
        }
        return text;
    }

    std::string read_piece() {
        if (accept("${")) return read_variable();
        if (accept("'")) return std::string(take_until('\''));
        if (!accept("\"")) return meaning_of_word(take(rest_.find_first_of(kEndsOfWord, 1)));
        std::string text = read_quoted();
        if (!accept("\"")) throw Malformed{};
        return text;
    }

    std::string read_variable() {
        const char* value = std::getenv(std::string(take_until('}')).c_str());
        return value != nullptr ? value : "";
    }

    bool is_at_end_of_text() const { return rest_.empty() || kEndsOfText.find(rest_.front()) != rest_.npos; }
    std::string_view skip_blanks() { return take(rest_.find_first_not_of(kBlanks)); }

    bool accept(std::string_view prefix) {
        if (!rest_.starts_with(prefix)) return false;
        take(prefix.size());
        return true;
    }

    std::string_view take(size_t size) {
        const std::string_view taken = rest_.substr(0, size);
        rest_.remove_prefix(taken.size());
        return taken;
    }

    std::string_view take_until(char closer) {
        const std::string_view taken = take(rest_.find(closer));
        if (take(1).empty()) throw Malformed{};
        return taken;
    }

    std::string_view rest_;
};

} // namespace

std::optional<std::string> evaluate_ini_value(Engine& engine, std::string_view text) {
    if (text.empty()) return "";
    engine.runtime();
    // php quotes a value that starts in any other way, such as a path.
    const char first = text.front();
    const bool is_expression = is_alpha(first) || is_digit(first) || first == '"' || first == '\'';
    try {
        return is_expression ? IniReader(text).read_value() : IniReader(text).read_quoted();
    } catch (const Malformed&) {
        return std::nullopt;
    }
}

} // namespace calf
