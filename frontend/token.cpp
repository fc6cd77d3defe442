#include "frontend/token.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>

namespace calf {
namespace {

constexpr TokenInfo kNamedTokens[] = {
#define CALF_TOKEN_INFO(kind, php_name, text, token_class) \
    {Tok::kind, php_name, text, TokenClass::token_class},
    CALF_NAMED_TOKENS(CALF_TOKEN_INFO)
#undef CALF_TOKEN_INFO
};

// Keywords live in an open-addressed table that is built at compile time.
struct KeywordSlot {
    std::string_view word;
    Tok kind = Tok::Identifier;
};

constexpr size_t kKeywordSlots = 256;

constexpr size_t first_slot(std::string_view word) {
    const auto letter = [word](size_t i) {
        return static_cast<size_t>(static_cast<uint8_t>(word[i]) | 0x20);
    };
    return (letter(0) * 31 + letter(word.size() / 2) * 7 + letter(word.size() - 1) * 13 + word.size()) %
           kKeywordSlots;
}

constexpr std::array<KeywordSlot, kKeywordSlots> build_keyword_table() {
    std::array<KeywordSlot, kKeywordSlots> table{};
    const auto insert = [&table](std::string_view word, Tok kind) {
        size_t slot = first_slot(word);
        while (!table[slot].word.empty()) {
            slot = (slot + 1) % kKeywordSlots;
        }
        table[slot] = {word, kind};
    };
    for (const TokenInfo& info : kNamedTokens) {
        if (info.token_class == TokenClass::Keyword) insert(info.text, info.kind);
    }
    insert("die", Tok::Exit);
    return table;
}

constexpr std::array<KeywordSlot, kKeywordSlots> kKeywords = build_keyword_table();

// Among the characters of words, only a letter's two cases differ in just that bit and occur in a keyword.
bool spells(std::string_view word, std::string_view keyword) {
    constexpr char kCaseBit = 0x20;
    return std::equal(word.begin(), word.end(), keyword.begin(), keyword.end(),
                      [](char one, char other) { return ((one ^ other) & ~kCaseBit) == 0; });
}

// A token's text as an error message quotes it: one line, unquoted, and short.
std::string excerpt(std::string_view text) {
    constexpr size_t kShown = 30;
    const auto is_quote = [](char c) { return c == '"' || c == '\''; };
    text = text.substr(0, text.find('\n'));
    if (!text.empty() && is_quote(text.front())) text.remove_prefix(1);
    if (!text.empty() && is_quote(text.back())) text.remove_suffix(1);
    if (text.size() > kShown + 3) return fmt::format("{}...", text.substr(0, kShown));
    return std::string(text);
}

} // namespace

std::span<const TokenInfo> named_tokens() {
    return kNamedTokens;
}

const TokenInfo* token_info(Tok kind) {
    if (kind <= Tok::BeforeNamedTokens || kind > Tok::BadCharacter) return nullptr;
    return &kNamedTokens[static_cast<size_t>(kind) - static_cast<size_t>(Tok::Integer)];
}

Tok keyword_kind(std::string_view word) {
    for (size_t slot = first_slot(word); !kKeywords[slot].word.empty(); slot = (slot + 1) % kKeywordSlots) {
        if (spells(word, kKeywords[slot].word)) return kKeywords[slot].kind;
    }
    return Tok::Identifier;
}

bool is_keyword(Tok kind) {
    const TokenInfo* info = token_info(kind);
    return info && info->token_class == TokenClass::Keyword;
}

std::string describe_expected(Tok kind) {
    if (kind == Tok::End) return "end of file";
    const TokenInfo* info = token_info(kind);
    if (!info) return fmt::format("\"{}\"", static_cast<char>(kind));
    if (info->token_class == TokenClass::Varying) return std::string(info->text);
    return fmt::format("\"{}\"", info->text);
}

std::string describe_unexpected(const Token& token) {
    if (token.kind == Tok::End) return "end of file";
    if (token.kind == Tok::DoubleQuote) return "double-quote mark";
    if (token.kind == Tok::BadCharacter) {
        return fmt::format("character 0x{:02X}", static_cast<uint8_t>(token.text[0]));
    }
    const TokenInfo* info = token_info(token.kind);
    if (!info || info->token_class != TokenClass::Varying) return "token " + describe_expected(token.kind);

    std::string_view what = info->text;
    if (token.kind == Tok::QuotedString && token.text[0] == '"') what = "double-quoted string";
    if (token.kind == Tok::QuotedString && token.text[0] == '\'') what = "single-quoted string";
    return fmt::format("{} \"{}\"", what, excerpt(token.text));
}

} // namespace calf
