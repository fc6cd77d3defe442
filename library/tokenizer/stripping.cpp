#include "library/tokenizer/stripping.h"

#include "compiler/parsing.h"
#include "library/standard/files/opening.h"
#include "runtime/binding/library.h"
#include "runtime/values/string_builder.h"

namespace calf {
namespace {

StringRef strip_whitespace(files::Path path) {
    const Ref<files::Stream> file = files::open_stream(path, "rb", true);
    const StringRef code = file ? file->read_all() : nullptr;
    if (!code) return String::empty();
    Lexer lexer(code->terminated(), configured_lexer_options());
    StringBuilder stripped;
    bool follows_space = false;
    for (Token token = lexer.next(); token.kind != Tok::End; token = lexer.next()) {
        if (token.kind == Tok::Comment || token.kind == Tok::DocComment) continue;
        const bool is_space = token.kind == Tok::Whitespace;
        if (!is_space || !follows_space) stripped << (is_space ? " " : token.text);
        follows_space = is_space;
        if (token.kind != Tok::HeredocEnd) continue;
        // The line of the closing label ends after one more token.
        if (const Token next = lexer.next(); next.kind != Tok::Whitespace) stripped << next.text;
        stripped << '\n';
        follows_space = true;
    }
    return stripped.take();
}

constexpr Builtin kSourceFunctions[] = {
    builtin<strip_whitespace>("php_strip_whitespace(string $filename): string"),
};

} // namespace

void add_stripping_function(Library& library) {
    library.add("tokenizer", kSourceFunctions);
}

} // namespace calf
