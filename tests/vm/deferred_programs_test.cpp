// Random programs must print the same whether their copies are deferred or made at once.

#include <cctype>
#include <cstdlib>
#include <random>
#include <span>
#include <string>
#include <string_view>

#include "tests/support/harness.h"

namespace calf {
namespace {

// In a template, X and Y are variables, N a small number, K a key, E an element, and S a statement.
constexpr std::string_view kVariables[] = {"$a", "$b", "$c", "$d"};
constexpr std::string_view kKeys[] = {"N", "N", "0", "'kN'"};
constexpr std::string_view kElements[] = {
    "N", "'sN' . $tick", "new D(++$tick)", "new D(++$tick)", "[N, new D(++$tick)]", "Y"};

constexpr std::string_view kStatements[] = {
    "X = Y;",
    "X = Y;",
    "X = Y; X[] = E;",
    "X = Y; X[K] = E;",
    "X[] = E;",
    "X[K] = E;",
    "unset(X[K]);",
    "X = with(Y, K, E);",
    "with(Y, K, E);",
    "if (is_array(X[1] ?? 0)) X[1][] = E;",
    "if (is_array(X[1] ?? 0)) unset(X[1][N]);",
    "if (is_int(X[0] ?? '')) X[0]++;",
    "X = [E, E, E, E];",
    "X = ['k1' => E, 'k2' => E, 'k3' => E];",
    "X = [];",
    "array_pop(X);",
    "array_shift(X);",
    "array_push(X, E);",
    "array_unshift(X, E);",
    "array_splice(X, N - 2, N % 2, [E]);",
    "X = [...Y, E];",
    "X = [E, ...Y];",
    "X = [...Y, K => E];",
    "X = Y + [K => E];",
    "X += [K => E];",
    "X = array_merge(Y, [K => E]);",
    "X = array_merge([E], Y);",
    "X = array_replace(Y, [K => E]);",
    "X = array_slice(Y, N % 2);",
    "X = array_slice(Y, N % 2, -1, true);",
    "X = array_diff_key(Y, [K => 0]);",
    "X = array_pad(Y, N * 3 - 7, E);",
    "X = array_values(Y);",
    "X = array_reverse(Y);",
    "krsort(X, SORT_STRING);",
    "next(X); echo key(X);",
    "end(X); echo key(X);",
    "echo array_key_first(X), count(X);",
    "echo isset(X[K]) ? 'y' : 'n';",
    "show(X[K] ?? null);",
    "show(X);",
    "echo X === Y ? 'same' : 'other';",
};

constexpr std::string_view kRareStatements[] = {
    "X[K] = new D(++$tick, function () { global $a, $b, $c, $d, $tick; S });",
    "X[] = new D(++$tick, function () { global $a, $b, $c, $d, $tick; S S });",
    "foreach (X as $key => $_) { echo $key; if (count(X) < 12) { S } } unset($_);",
    "array_map(function ($e) { global $a, $b, $c, $d, $tick; if ($tick++ % 3 == 0) { S } show($e); }, X);",
    "echo json_encode([X, new J(function () { global $a, $b, $c, $d, $tick; S })]);",
    "X[] = new J(function () { global $a, $b, $c, $d, $tick; S }); echo strlen(json_encode(X));",
    "$r = &X[K]; X[] = E; Y = X; $r = N; unset($r);",
    "$o = new stdClass; $o->held = X; $o->held[] = $o; unset($o); gc_collect_cycles();",
    "$o = (object) X; S show((array) $o); unset($o);",
};

constexpr std::string_view kPrelude = R"(
    final class D {
        function __construct(public int $id, private ?Closure $act = null) {}
        function __destruct() { echo "<$this->id"; if ($this->act) ($this->act)(); echo '>'; }
    }
    final class J implements JsonSerializable {
        public $id = 0;
        function __construct(private ?Closure $act) {}
        function jsonSerialize(): mixed { $act = $this->act; $this->act = null; if ($act) $act(); return 0; }
    }
    function with(array $array, $key, $element) { $array[$key] = $element; return $array; }
    function show($value, $depth = 0) {
        if (!is_array($value)) echo is_object($value) ? "#$value->id" : $value, ',';
        elseif ($depth < 3) foreach ($value as $key => $element) { echo "$key:"; show($element, $depth + 1); }
    }
    $tick = 0; $a = range(1, 6); $b = ['k1' => 1, 'k2' => new D(0)]; $c = $d = [new D(-1), [new D(-2)], new D(-3)];
)";

class ProgramWriter {
public:
    explicit ProgramWriter(uint32_t seed) : random_(seed) {}

    std::string program() {
        std::string code(kPrelude);
        for (int count = 0; count < 60; ++count) {
            code += fill(random_() % 7 == 0 ? pick(kRareStatements) : pick(kStatements)) + "\n";
        }
        return code +
               "for ($i = 0; $i < 9; $i++) { show([$a, $b, $c, $d]); $a = []; $b = []; $c = []; $d = []; }";
    }

private:
    std::string_view pick(std::span<const std::string_view> choices) {
        return choices[random_() % choices.size()];
    }

    std::string fill(std::string_view pattern, std::string_view source = "") {
        const std::string_view target = pick(kVariables);
        if (source.empty()) source = random_() % 2 == 0 ? target : pick(kVariables);
        std::string text;
        for (size_t at = 0; at < pattern.size(); ++at) {
            const bool is_in_word =
                at + 1 < pattern.size() && (std::isalpha(pattern[at + 1]) != 0 || pattern[at + 1] == '_');
            const bool follows_capital =
                at > 0 && (std::isupper(pattern[at - 1]) != 0 || pattern[at - 1] == '_');
            text += is_in_word || follows_capital ? std::string(1, pattern[at])
                                                  : fill_hole(pattern[at], target, source);
        }
        return text;
    }

    std::string fill_hole(char hole, std::string_view target, std::string_view source) {
        switch (hole) {
        case 'X':
            return std::string(target);
        case 'Y':
            return std::string(source);
        case 'N':
            return std::to_string(random_() % 5);
        case 'K':
            return fill(pick(kKeys));
        case 'E':
            return fill(pick(kElements), source);
        case 'S':
            return fill(pick(kStatements));
        default:
            return {hole};
        }
    }

    std::mt19937 random_;
};

TEST(DeferredCopies, CannotBeSeenByDestructorsCallbacksOrTheCollector) {
    const char* wanted = std::getenv("CALF_PROGRAMS");
    const uint32_t count = wanted != nullptr ? std::stoul(wanted) : 400;
    uint32_t finished = 0;
    for (uint32_t seed = 0; seed < count; ++seed) {
        const std::string code = ProgramWriter(seed).program() + "echo 'finished';";
        const std::string eager = run_php(code, {.moves = false});
        ASSERT_EQ(run_php(code, {.stresses_deferral = true}), eager) << "seed " << seed << code;
        finished += eager.find("finished") != std::string::npos ? 1 : 0;
    }
    EXPECT_GT(finished, count * 9 / 10);
}

} // namespace
} // namespace calf
