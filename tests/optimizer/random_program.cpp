#include "tests/optimizer/random_program.h"

#include <random>
#include <span>
#include <string_view>
#include <utility>

namespace calf {
namespace {

constexpr std::string_view kPrelude = R"php(<?php
final class Loud {
    public function __construct(public int $id) {}
    public function __destruct() { echo "~$this->id "; }
    public function byValue($list) { $list[] = 'v'; return array_slice($list, -4); }
    public function byReference(&$list) { $list[] = 'r'; return array_slice($list, -4); }
}
function tick(): int { static $count = 0; return ++$count; }
function flip(): bool { return crc32((string) tick()) % 3 == 0; }
function push(array $list, $value): array { if (count($list) > 5) $list = []; $list[] = $value; return $list; }
function risky(array $list): array { $list[] = 'x'; if (flip()) throw new Exception(); return $list; }
function grow(array &$list): array { $list[] = 'g'; return [count($list)]; }
function mark(string $text): string { $text .= '!'; return $text; }
function show($value) { echo json_encode($value), ' '; }
set_error_handler(function ($level, $message) { echo "($message) "; });
)php";

// In a rule, each of these stands for a random expansion: %V a variable, %A an array, %X any value,
// %S statements, %L statements in a loop, %F statements that no break leaves, %N a new name, %n that name
// again. Each list starts with the rules that do not recurse.
struct Rules {
    std::span<const std::string_view> all;
    size_t leaf_count;
};

constexpr std::string_view kVariables[] = {"$a", "$b", "$c"};

constexpr std::string_view kArrays[] = {
    "%V",
    "%V",
    "range(1, 2)",
    "risky(%V)",
    "push(%V, tick())",
    "grow(%V)",
    "push(%A, %X)",
    "push(value: %X, list: %V)",
    "array_merge(%V, [%X])",
    "array_replace(%A, [%X])",
    "risky(%A)",
    "(%A + %A)",
    "(flip() ? %A : %A)",
    "(flip() ? throw new Exception() : %A)",
    "(%V[9] ?? %A)",
    "(%A ?: %A)",
    "@risky(%A)",
    "(new Loud(tick()))->{flip() ? 'byValue' : 'byReference'}(%V)",
    "(fn() => %V)()",
    "match (tick() % 2) { 0 => { %S %A }, default => %A }",
};

constexpr std::string_view kValues[] = {
    "tick()", "new Loud(tick())", "mark($text)", "count(%A)", "'<' . count(%A) . mark($text)",
};

constexpr std::string_view kStatements[] = {
    "show(%V);",
    "%V = range(1, 3);",
    "$a = push($a, tick());",
    "$b = risky($b);",
    "$text = mark($text);",
    "if (flip()) return %V;",
    "if (flip()) throw new Exception();",
    "%V = %A;",
    "%V = %A;",
    "%V[] = %X;",
    "show(%A);",
    "if (flip()) { %V = &%V; }",
    "if (flip()) return %A;",
    "if (flip()) { %S } else { %S }",
    "try { %S } catch (Exception) { %S }",
    "try { %S } catch (Error $e) { echo get_class($e); } catch (Exception) { %V = []; }",
    "try { %S } finally { %F }",
    "try { %S } catch (Exception) { %S } finally { %F }",
    "foreach (array_slice(%A, 0, 2) as $_) { %L }",
    "for ($%N = 0; $%n++ < 2;) { %L }",
    "switch (mark($text)) { case 'a': show(1); case count(%A) > 2 ? 't!' : '': %F break; default: %F }",
};

class Generator {
public:
    explicit Generator(uint32_t seed) : random_(seed) {}

    std::string program() {
        text_ = kPrelude;
        expand("function run(array $c): array { $a = range(1, 2); $b = [tick()]; $text = mark('t');\n"
               "%S %S return %A; }\n"
               "for ($round = 0; $round < 4; $round++) {\n"
               "    try { show(run([$round])); } catch (Throwable $e) { echo get_class($e), ' '; }\n"
               "}\n");
        return text_;
    }

private:
    static constexpr int kMaxDepth = 5;

    size_t below(size_t bound) { return random_() % bound; }

    void expand(std::string_view rule) {
        std::string name;
        for (size_t at = 0; at < rule.size(); ++at) {
            if (rule[at] != '%' || rule[at + 1] == ' ') {
                text_ += rule[at];
                continue;
            }
            const char symbol = rule[++at];
            if (symbol == 'N') name = "i" + std::to_string(++name_count_);
            if (symbol == 'N' || symbol == 'n') text_ += name;
            if (symbol == 'V') choose({kVariables, std::size(kVariables)});
            if (symbol == 'A') choose({kArrays, 6});
            if (symbol == 'X') choose({kValues, 3});
            if (symbol == 'S') statements(may_break_);
            if (symbol == 'L') statements(true);
            if (symbol == 'F') statements(false);
        }
    }

    void choose(const Rules& rules) {
        const std::string_view rule =
            rules.all[below(depth_ < kMaxDepth ? rules.all.size() : rules.leaf_count)];
        ++depth_;
        expand(rule);
        --depth_;
    }

    void statements(bool may_break) {
        const bool outer = std::exchange(may_break_, may_break);
        for (size_t count = 1 + below(3); count > 0; --count) {
            choose({kStatements, 7});
            text_ += '\n';
        }
        if (may_break && below(3) == 0)
            text_ += below(2) == 0 ? "if (flip()) break;\n" : "if (flip()) continue;\n";
        may_break_ = outer;
    }

    std::mt19937 random_;
    std::string text_;
    int depth_ = 0;
    int name_count_ = 0;
    bool may_break_ = false;
};

} // namespace

std::string random_program(uint32_t seed) {
    return Generator(seed).program();
}

} // namespace calf
