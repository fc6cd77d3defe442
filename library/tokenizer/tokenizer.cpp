#include "library/library.h"

#include <algorithm>
#include <vector>

#include "compiler/parsing.h"
#include "library/standard/arrays/elements.h"
#include "library/text/recent_strings.h"
#include "library/tokenizer/stripping.h"
#include "runtime/binding/library.h"
#include "runtime/classes/instances.h"
#include "runtime/classes/properties.h"

namespace calf {
namespace {

constexpr int64_t kTokenParse = 1;

std::vector<const char*> keywords_used_as_names(std::string_view code) {
    return parse_or_throw(code, *String::empty(), configured_lexer_options()).keywords_used_as_names;
}

template <typename Action>
void for_each_token(std::string_view code, int64_t flags, Action action) {
    const std::vector<const char*> names =
        flags & kTokenParse ? keywords_used_as_names(code) : std::vector<const char*>();
    Lexer lexer(code, configured_lexer_options());
    // The code ends three tokens after __halt_compiler, and the rest is data.
    constexpr int kHaltLength = 4;
    int tokens_of_halt = 0;
    for (Token token = lexer.next(); token.kind != Tok::End; token = lexer.next()) {
        if (!names.empty() && std::binary_search(names.begin(), names.end(), token.text.data()))
            token.kind = Tok::Identifier;
        action(token);
        const bool is_part_of_halt =
            tokens_of_halt > 0 ? !is_trivia(token.kind) : token.kind == Tok::HaltCompiler;
        if (is_part_of_halt && ++tokens_of_halt == kHaltLength) {
            if (lexer.offset() < code.size())
                action({Tok::InlineHtml, token.line, code.substr(lexer.offset())});
            break;
        }
    }
}

ArrayRef describe_token(const Token& token, StringRef text) {
    ArrayRef description = Array::make(3);
    arrays::ListFiller filler(*description, 3);
    filler.add_scalar(static_cast<int64_t>(token.kind));
    filler.add_scalar(std::move(text));
    filler.add_scalar(token.line);
    return description;
}

// Ordinary code has a token for every few bytes.
ArrayRef make_token_list(std::string_view code) {
    constexpr size_t kLargestGuess = 4096;
    return Array::make(std::min(code.size() / 4 + 4, kLargestGuess));
}

ArrayRef token_get_all(std::string_view code, int64_t flags) {
    ArrayRef tokens = make_token_list(code);
    RecentStrings& texts = RecentStrings::current();
    for_each_token(code, flags, [&](const Token& token) {
        StringRef text = texts.make(token.text);
        const bool is_named = token.kind >= Tok::BeforeNamedTokens;
        tokens->append(is_named ? Value(describe_token(token, std::move(text))) : Value(std::move(text)));
    });
    return tokens;
}

const TokenInfo* find_token(int64_t id) {
    return id == static_cast<uint16_t>(id) ? token_info(static_cast<Tok>(id)) : nullptr;
}

std::string_view token_name(int64_t id) {
    const TokenInfo* info = find_token(id);
    return info ? info->php_name : "UNKNOWN";
}

ArrayRef tokenize(Frame& frame, std::string_view code, int64_t flags) {
    const Class& cls = *frame.called_class();
    if (cls.modifiers.is_abstract) throw_error("Cannot instantiate abstract class {}", cls.display_name());
    ArrayRef tokens = make_token_list(code);
    for_each_token(code, flags, [&](const Token& token) {
        ObjectRef object = instantiate(cls);
        Value* slots = object->slots(); // In the order of their declarations.
        slots[0] = static_cast<int64_t>(token.kind);
        slots[1] = recent_string(token.text);
        slots[2] = token.line;
        slots[3] = static_cast<int64_t>(token.text.data() - code.data());
        tokens->append(std::move(object));
    });
    return tokens;
}

void construct_token(This self, int64_t id, const String& text, int64_t line, int64_t position) {
    const Value values[] = {id, text, line, position};
    for (size_t slot = 0; slot < std::size(values); ++slot) {
        write_raw_property(self.object, *self.object.cls().slot_properties[slot], values[slot]);
    }
}

int64_t id_of(This token) {
    return read_raw_property(token.object, *token.object.cls().slot_properties[0]).as_int();
}

StringRef text_of(This token) {
    return read_raw_property(token.object, *token.object.cls().slot_properties[1]).take<String>();
}

bool has_kind(This token, const Value& kind) {
    return kind.is_int() ? id_of(token) == kind.as_int() : text_of(token)->equals(kind.as_string());
}

bool is_token(This self, const Value& kind) {
    if (kind.is_int() || kind.is_string()) return has_kind(self, kind);
    if (!kind.is_array()) throw_argument_type_error(1, "must be of type string|int|array");
    for (const auto [key, entry] : kind.as_array()) {
        const Value& each = entry.deref();
        if (!each.is_int() && !each.is_string())
            throw_argument_type_error(1, "must only have elements of type string or int");
        if (has_kind(self, each)) return true;
    }
    return false;
}

bool is_ignorable(This self) {
    const TokenInfo* info = find_token(id_of(self));
    return info != nullptr && is_trivia(info->kind);
}

Value name_of_token(This self) {
    const int64_t id = id_of(self);
    if (id <= UINT8_MAX) return std::string(1, static_cast<char>(id));
    const TokenInfo* info = find_token(id);
    return info != nullptr ? Value(info->php_name) : Value();
}

constexpr Builtin kTokenMethods[] = {
    builtin<tokenize>("static tokenize(string $code, int $flags = 0): array"),
    builtin<construct_token>("final __construct(int $id, string $text, int $line = -1, int $pos = -1)"),
    builtin<is_token>("is($kind): bool"),
    builtin<is_ignorable>("isIgnorable(): bool"),
    builtin<name_of_token>("getTokenName(): ?string"),
    builtin<text_of>("__toString(): string"),
};

constexpr BuiltinClass kTokenizerClasses[] = {
    {"class PhpToken implements Stringable",
     "public int $id; public string $text; public int $line; public int $pos;", kTokenMethods},
};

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
    add_stripping_function(library);
    library.add("tokenizer", kTokenizerFunctions);
    library.add(kTokenizerClasses);
    library.add(kTokenizerConstants);
}

} // namespace calf
