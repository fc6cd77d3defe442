#include "library/standard/ini/parser.h"

#include <cstdlib>
#include <string>

#include "library/standard/ini/lexer.h"
#include "library/standard/strings/text.h"
#include "runtime/binding/constants.h"
#include "runtime/errors/errors.h"
#include "runtime/operations/conversions.h"
#include "runtime/values/string_builder.h"

namespace calf::ini {
namespace {

struct SyntaxError {
    std::string_view expected; // Empty if too much could have stood there to list.
};

std::string name_in_messages(const Token& token) {
    constexpr std::string_view kNames[] = {
        "end of file",     "END_OF_LINE",   "",
        "TC_SECTION",      "TC_LABEL",      "TC_OFFSET",
        "BOOL_TRUE",       "BOOL_FALSE",    "NULL_NULL",
        "TC_RAW",          "TC_CONSTANT",   "TC_NUMBER",
        "TC_STRING",       "TC_WHITESPACE", "TC_QUOTED_STRING",
        "TC_DOLLAR_CURLY", "TC_VARNAME",    "TC_FALLBACK",
    };
    if (token.kind == Kind::Mark) return fmt::format("'{}'", token.text[0]);
    return std::string(kNames[static_cast<size_t>(token.kind)]);
}

void append_unescaped(StringBuilder& out, std::string_view quoted) {
    for (size_t at = 0; at < quoted.size(); ++at) {
        if (quoted[at] == '\\' && ByteSet("\\\"$").contains(peek_at(quoted, at + 1))) ++at;
        out << quoted[at];
    }
}

// The operators work on 32 bits.
int32_t operand_of(const Value& value) {
    return static_cast<int32_t>(value.is_string() ? std::strtol(value.as_string().c_str(), nullptr, 10)
                                                  : to_int(value));
}

// A number that is too large for an int stays text.
Value typed_number(std::string_view text) {
    const NumericPrefix parsed = parse_numeric_prefix(text);
    return parsed.overflowed ? Value(text) : parsed.number;
}

class Parser {
public:
    Parser(std::string_view text, Mode mode, Shape shape)
        : lexer_(text, mode == Mode::Raw), is_typed_(mode == Mode::Typed), shape_(shape) {}

    ArrayRef run(std::string_view file_name) {
        try {
            while (peek().kind != Kind::End) {
                read_statement();
            }
            return std::move(result_);
        } catch (const SyntaxError& error) {
            warning("syntax error, unexpected {}{}{} in {} on line {}\n", name_in_messages(peek()),
                    error.expected.empty() ? "" : ", expecting ", error.expected, file_name, lexer_.line());
            return nullptr;
        }
    }

private:
    const Token& peek() {
        if (!next_) next_ = lexer_.next();
        return *next_;
    }
    Token take() {
        const Token token = peek();
        next_.reset();
        return token;
    }
    bool accept(char mark) { return peek().is_mark(mark) && take().is_mark(mark); }
    bool accept(Kind kind) { return peek().kind == kind && take().kind == kind; }
    void expect(char mark, std::string_view expected) {
        if (!accept(mark)) throw SyntaxError{expected};
    }

    Array& entries() { return section_ ? result_->lvalue(*section_).array_for_write() : *result_; }

    void read_statement() {
        if (accept(Kind::Section)) {
            const StringRef name = to_string(read_text(false));
            expect(']', "']'");
            if (shape_ != Shape::Sections) return;
            section_ = name;
            result_->set(*name, Array::make());
        } else if (peek().kind == Kind::Label) {
            const StringRef key = String::make(take().text);
            if (!accept('=')) return;
            Value value = read_value();
            if (shape_ == Shape::Pairs) return result_->append(Array::list_of({key, value}));
            entries().set(*key, std::move(value));
        } else if (peek().kind == Kind::Offset) {
            read_element();
        } else if (!accept(Kind::EndOfLine)) {
            throw SyntaxError{};
        }
    }

    void read_element() {
        const StringRef key = String::make(take().text);
        const StringRef offset = to_string(read_text());
        expect(']', "']'");
        expect('=', "'='");
        Value value = read_value();
        if (shape_ == Shape::Pairs) return result_->append(Array::list_of({key, value}));
        Value& list = entries().lvalue(*key);
        if (!list.is_array()) list = Array::make();
        Array& elements = list.array_for_write();
        if (!offset->is_empty()) {
            elements.set(*offset, std::move(value));
        } else if (elements.can_append()) {
            elements.append(std::move(value));
        }
    }

    Value read_value() {
        if (accept(Kind::True)) return is_typed_ ? Value(true) : Value("1");
        if (accept(Kind::False)) return is_typed_ ? Value(false) : Value("");
        if (accept(Kind::Null)) return is_typed_ ? Value() : Value("");
        if (accept(Kind::EndOfLine)) return "";
        return read_expression();
    }

    Value result_of(int32_t number) const { return is_typed_ ? Value(number) : Value(int_to_string(number)); }

    // All three operators bind alike, from the left.
    Value read_expression() {
        Value left = read_operand();
        while (peek().is_mark('|') || peek().is_mark('&') || peek().is_mark('^')) {
            const char operation = take().text[0];
            const int32_t first = operand_of(left);
            const int32_t second = operand_of(read_operand());
            left = result_of(operation == '|' ? first | second
                                              : (operation == '&' ? first & second : first ^ second));
        }
        return left;
    }

    Value read_operand() {
        check_native_stack();
        if (accept('~')) return result_of(~operand_of(read_operand()));
        if (accept('!')) return result_of(operand_of(read_operand()) == 0 ? 1 : 0);
        if (accept('(')) {
            Value inner = read_expression();
            expect(')', "'^' or '|' or '&' or ')'");
            return inner;
        }
        const Token first = peek();
        Value text = read_text();
        if (text.is_null()) throw SyntaxError{};
        const bool is_lone_number =
            first.kind == Kind::Number && text.as_string().size() == first.text.size();
        return is_typed_ && is_lone_number ? typed_number(first.text) : text;
    }

    // Words, quoted strings and variables, joined. Null if there is none.
    Value read_text(bool reads_constants = true) {
        StringBuilder out;
        bool has_piece = false;
        while (read_piece(out, reads_constants)) {
            has_piece = true;
        }
        return has_piece ? Value(out.take()) : Value();
    }

    bool read_piece(StringBuilder& out, bool reads_constants) {
        const Kind kind = peek().kind;
        if (accept(Kind::VariableStart)) {
            read_variable(out);
        } else if (accept('"')) {
            read_quoted(out);
        } else if (kind >= Kind::Raw && kind <= Kind::Space) {
            const std::string_view text = take().text;
            const Value* constant = kind == Kind::Constant && reads_constants ? find_constant(text) : nullptr;
            out << (constant ? to_string(*constant)->view() : text);
        } else {
            return false;
        }
        return true;
    }

    void read_quoted(StringBuilder& out) {
        while (!accept('"')) {
            if (accept(Kind::VariableStart)) {
                read_variable(out);
            } else if (peek().kind == Kind::Quoted) {
                append_unescaped(out, take().text);
            } else {
                throw SyntaxError{"TC_DOLLAR_CURLY or TC_QUOTED_STRING or '\"'"};
            }
        }
    }

    // "${NAME}" or "${NAME:-fallback}", from the environment.
    void read_variable(StringBuilder& out) {
        check_native_stack();
        if (peek().kind != Kind::VariableName) throw SyntaxError{"TC_VARNAME"};
        const std::string name(take().text);
        const bool has_fallback = accept(Kind::Fallback);
        const StringRef fallback = to_string(has_fallback ? read_text() : Value());
        expect('}', has_fallback ? "'}'" : "TC_FALLBACK or '}'");
        const char* value = std::getenv(name.c_str());
        out << (value ? value : fallback->view());
    }

    Lexer lexer_;
    bool is_typed_;
    Shape shape_;
    std::optional<Token> next_;
    ArrayRef result_ = Array::make();
    StringRef section_;
};

} // namespace

ArrayRef parse(std::string_view text, std::string_view file_name, Mode mode, Shape shape) {
    constexpr std::string_view kByteOrderMark = "\xEF\xBB\xBF";
    if (text.starts_with(kByteOrderMark)) text.remove_prefix(kByteOrderMark.size());
    return Parser(text, mode, shape).run(file_name);
}

} // namespace calf::ini
