#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string_view>
#include <vector>

#include "frontend/arena.h"
#include "frontend/ast.h"
#include "frontend/lexer.h"
#include "frontend/syntax_error.h"

namespace calf {

// How deeply statements and expressions may nest. Chains such as a . b . c or elseif do not count.
inline constexpr uint32_t kMaxNestingDepth = 2000;

struct ParsedScript {
    std::unique_ptr<Arena> arena;
    ast::StmtList statements; // empty after an error
    uint32_t last_line = 1;
    std::optional<SyntaxError> error;
    std::vector<SyntaxWarning> warnings;
    std::vector<const char*> keywords_used_as_names; // where each starts in the source, in order
};

// The result points into `source`, which must outlive it. Nesting that takes the native stack below
// `stack_limit` is refused like nesting past kMaxNestingDepth.
ParsedScript parse(std::string_view source, LexerOptions options = {}, const char* stack_limit = nullptr);

} // namespace calf
