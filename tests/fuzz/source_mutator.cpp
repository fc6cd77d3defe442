#include "tests/fuzz/source_mutator.h"

#include <random>
#include <span>
#include <vector>

#include "runtime/values/ascii.h"

namespace calf {
namespace {

// In each, @ stands for the piece that it replaces and # for another piece of the same sort.
constexpr std::string_view kOperands[] = {
    "#",
    "#",
    "&@",
    "...@",
    "@[#]",
    "@[]",
    "@->p",
    "@?->m(#)",
    "@::$p",
    "@(#)",
    "$@",
    "$this",
    "$GLOBALS",
    "@++",
    "(@ = #)",
    "(@ =& #)",
    "(@ .= #)",
    "(@ ?\?= #)",
    "(@ ?? #)",
    "(@ && #)",
    "(@ ? # : 1)",
    "(@ ?: #)",
    "[@, #]",
    "([@, [&#]] = #)",
    "(yield @ => #)",
    "(yield from @)",
    "(throw @)",
    "exit(@)",
    "(fn() => @)",
    "(new @(#))",
    "isset(@, #)",
    "match (@) { 1, 2 => #, default => { return #; } }",
    "match (@) { # => { break; } }",
    "\"{@} {#}\"",
    "f(a: @)",
    "compact(@)",
    "null",
    "1",
    "'a'",
};
constexpr std::string_view kStatements[] = {
    "",
    "#",
    "@ #",
    "@ return;",
    "@ break;",
    "@ continue 2;",
    "a: @",
    "@ goto a;",
    "static $a = 1; @",
    "global $a; @",
    "if ($a) { @ } else { # }",
    "while ($a) { @ }",
    "do { @ } while (0);",
    "foreach ($a as $k => &$v) { @ }",
    "switch ($a) { case 1: @ default: # }",
    "try { @ } catch (E $e) { # }",
    "try { @ } finally { # }",
    "try { # } finally { @ }",
    "function g($a) { @ # }",
    "$f = function () use (&$a) { @ };",
};

using Pieces = std::vector<std::string_view>;

Pieces variables_in(std::string_view source) {
    Pieces found;
    for (size_t start = source.find('$'); start != std::string_view::npos;
         start = source.find('$', start + 1)) {
        size_t end = start + 1;
        while (end < source.size() &&
               (is_alpha(source[end]) || is_digit(source[end]) || source[end] == '_')) {
            ++end;
        }
        found.push_back(source.substr(start, end - start));
    }
    return found;
}

// What lies between a semicolon and the brace or semicolon before it.
Pieces statements_in(std::string_view source) {
    Pieces found;
    size_t start = 0;
    for (size_t at = 0; at < source.size(); ++at) {
        if (source[at] == ';' && start != 0) found.push_back(source.substr(start, at + 1 - start));
        if (source[at] == ';' || source[at] == '{' || source[at] == '}') start = at + 1;
    }
    return found;
}

} // namespace

std::string mutate_source(std::string_view source, unsigned seed) {
    std::minstd_rand random(seed);
    const auto pick = [&](std::span<const std::string_view> choices) {
        return choices[random() % choices.size()];
    };
    const bool changes_operand = random() % 2 == 0;
    const Pieces pieces = changes_operand ? variables_in(source) : statements_in(source);
    if (pieces.empty()) return std::string(source) + ";$a;";

    const std::string_view piece = pick(pieces);
    const size_t start = piece.data() - source.data();
    std::string mutant(source.substr(0, start));
    for (const char byte : changes_operand ? pick(kOperands) : pick(kStatements)) {
        mutant += byte == '@' ? piece : byte == '#' ? pick(pieces) : std::string_view(&byte, 1);
    }
    return mutant.append(source.substr(start + piece.size()));
}

} // namespace calf
