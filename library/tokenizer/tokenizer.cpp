#include "library/library.h"

#include <algorithm>
#include <vector>

#include "compiler/parsing.h"
#include "runtime/binding/library.h"

namespace calf {
namespace {

constexpr int64_t kTokenParse = 1;

class TokenList {
public:
    // `names` holds where each keyword starts that the parser took as a name.
    explicit TokenList(std::vector<const char*> names) : names_(std::move(names)) {}

    void add(Token token) {
        if (std::binary_search(names_.begin(), names_.end(), token.text.data())) token.kind = Tok::Identifier;
        if (token.kind < Tok::BeforeNamedTokens) return tokens_->append(token.text);
        ArrayRef parts = Array::make(3);
        parts->append(static_cast<int64_t>(token.kind));
        parts->append(token.text);
        parts->append(token.line);
        tokens_->append(std::move(parts));
    }

    ArrayRef take() { return std::move(tokens_); }

private:
    std::vector<const char*> names_;
    ArrayRef tokens_ = Array::make(16);
};

std::vector<const char*> keywords_used_as_names(std::string_view code) {
    return parse_or_throw(code, *String::empty(), configured_lexer_options()).keywords_used_as_names;
}

ArrayRef token_get_all(std::string_view code, int64_t flags) {
    TokenList list(flags & kTokenParse ? keywords_used_as_names(code) : std::vector<const char*>());
    Lexer lexer(code, configured_lexer_options());
    // The code ends three tokens after __halt_compiler, and the rest is data.
    constexpr int kHaltLength = 4;
    int tokens_of_halt = 0;
    for (Token token = lexer.next(); token.kind != Tok::End; token = lexer.next()) {
        list.add(token);
        const bool is_part_of_halt =
            tokens_of_halt > 0 ? !is_trivia(token.kind) : token.kind == Tok::HaltCompiler;
        if (is_part_of_halt && ++tokens_of_halt == kHaltLength) {
            if (lexer.offset() < code.size())
                list.add({Tok::InlineHtml, token.line, code.substr(lexer.offset())});
            break;
        }
    }
    return list.take();
}

std::string_view token_name(int64_t id) {
    const TokenInfo* info = id == static_cast<uint16_t>(id) ? token_info(static_cast<Tok>(id)) : nullptr;
    return info ? info->php_name : "UNKNOWN";
}

constexpr Builtin kTokenizerFunctions[] = {
    builtin<token_get_all>("token_get_all(string $code, int $flags = 0): array"),
    builtin<token_name>("token_name(int $id): string"),
};

constexpr BuiltinConstant kTokenizerConstants[] = {
#define CALF_TOKEN_CONSTANT(kind, php_name, text, token_class) {php_name, static_cast<int64_t>(Tok::kind)},
    CALF_NAMED_TOKENS(CALF_TOKEN_CONSTANT)
#undef CALF_TOKEN_CONSTANT
        {"T_PAAMAYIM_NEKUDOTAYIM", static_cast<int64_t>(Tok::DoubleColon)},
    {"TOKEN_PARSE", kTokenParse},
};

} // namespace

void add_tokenizer_builtins(Library& library) {
    library.add("tokenizer", kTokenizerFunctions);
    library.add(kTokenizerConstants);
}

} // namespace calf
