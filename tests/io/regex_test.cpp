#include <gtest/gtest.h>

#include <initializer_list>
#include <optional>
#include <random>
#include <string>
#include <vector>

#include "library/pcre/linear_matcher.h"
#include "library/pcre/pcre.h"
#include "tests/support/harness.h"

namespace calf::regex {
namespace {

constexpr uint32_t kUnicode = PCRE2_UTF | PCRE2_UCP;

// The offsets of the groups in use; empty if there is no match.
using Offsets = std::vector<size_t>;

std::optional<Offsets> ask_pcre(const pcre2_code& code, const String& subject, size_t start) {
    const PcreOwner<pcre2_match_data> data(pcre2_match_data_create_from_pattern(&code, nullptr));
    const int count = pcre2_match(&code, code_units(subject), subject.size(), start, 0, data.get(), nullptr);
    if (count < PCRE2_ERROR_NOMATCH) return std::nullopt;
    const size_t* offsets = pcre2_get_ovector_pointer(data.get());
    return count < 0 ? Offsets() : Offsets(offsets, offsets + size_t{2} * count);
}

std::optional<Offsets> ask_re2(LinearMatcher& matcher, const String& subject, size_t start) {
    Offsets offsets(1000);
    const std::optional<int> count = matcher.match(subject, start, offsets.data());
    if (!count) return std::nullopt;
    offsets.resize(*count < 0 ? 0 : 2 * *count);
    return offsets;
}

// Patterns over a few characters, chosen for where the two engines differ by default.
class Generator {
public:
    explicit Generator(uint32_t seed) : random_(seed) {}

    size_t below(size_t bound) { return random_() % bound; }

    uint32_t options() {
        uint32_t options = below(3) == 0 ? kUnicode : 0;
        for (const uint32_t option :
             {PCRE2_CASELESS, PCRE2_MULTILINE, PCRE2_DOTALL, PCRE2_EXTENDED, PCRE2_UNGREEDY,
              PCRE2_DOLLAR_ENDONLY, PCRE2_ANCHORED, PCRE2_NO_AUTO_CAPTURE}) {
            if (below(6) == 0) options |= option;
        }
        return options;
    }

    std::string pattern(int depth = 0) {
        std::string text;
        for (size_t count = below(4); count > 0; --count) {
            text += item(depth);
        }
        return below(3) == 0 && depth < 4 ? text + "|" + pattern(depth + 1) : text;
    }

    std::string subject() {
        std::string text;
        for (size_t count = below(9); count > 0; --count) {
            text += pick({"a", "a", "a", "b", "b", "A", "k", "K", "1", " ", "\n", "\n", "\v", "]", "{", "é",
                          "É", "\u212A", "\u00A0"});
        }
        return text;
    }

private:
    std::string pick(std::initializer_list<const char*> choices) {
        return choices.begin()[below(choices.size())];
    }

    std::string item(int depth) {
        if (below(6) == 0) {
            return pick(
                {"^", "$", "$", "\\b", "\\B", "\\A", "\\z", "\\Z", "(?i)", "(?-i)", "(?m)", "(?sU)", "#c\n"});
        }
        const std::string text = depth < 3 && below(3) == 0 ? group(depth) : character();
        if (below(2) == 0) return text;
        return text + pick({"*", "+", "?", "{2}", "{0,2}", "{1,}", "{0}", "{1,3}", "{,2}"}) +
               pick({"", "", "", "", "", "", "", "", "?", "?", "?", " ?", "+"});
    }

    std::string group(int depth) {
        const std::string opening = pick({"(", "(", "(", "(", "(?:", "(?:", "(?i:", "(?<n>", "(?="});
        return opening + pattern(depth + 1) + ")";
    }

    std::string character() {
        if (below(2) == 0) return pick({"a", "a", "b", "A", "k", "."});
        return pick({"\\s",   "\\S",     "\\w",   "\\W",  "\\d",       "\\h",          "\\v",  "\\n",
                     "\\x61", "\\x{e9}", "\\012", "é",    " ",         "\\ ",          "{",    "[ab]",
                     "[Aa]",  "[Kk]",    "[^a]",  "[]a]", "[^\\s\\S]", "[[:upper:]1]", "\\pL", "\\p{Lu}",
                     "[é-ü]"});
    }

    std::mt19937 random_;
};

using RegexTest = RuntimeTest;

TEST_F(RegexTest, Re2GivesPcresAnswerOrNone) {
    Generator generator(20260101);
    size_t matches_compared = 0;
    for (int round = 0; round < 4000; ++round) {
        const std::string pattern = generator.pattern();
        const uint32_t options = generator.options();
        const Compilation compilation = compile(pattern, options);
        if (!compilation.code) continue;
        LinearMatcher matcher(pattern, options);
        for (int trial = 0; trial < 12; ++trial) {
            const StringRef subject = String::make(generator.subject());
            const size_t start = trial % 3 == 0 ? generator.below(subject->size() + 1) : 0;
            const std::optional<Offsets> expected = ask_pcre(*compilation.code, *subject, start);
            const std::optional<Offsets> actual = expected ? ask_re2(matcher, *subject, start) : std::nullopt;
            if (!actual) continue;
            ASSERT_EQ(*actual, *expected)
                << testing::PrintToString(pattern) << " with options " << options << " on "
                << testing::PrintToString(subject->data()) << " from " << start;
            matches_compared += actual->empty() ? 0 : 1;
        }
    }
    EXPECT_GT(matches_compared, 10000U);
}

TEST_F(RegexTest, KeepsAlternativesWithACommonStartApart) {
    LinearMatcher high_bytes("éa|é", 0);
    EXPECT_EQ(ask_re2(high_bytes, *String::make("xé"), 0), Offsets({1, 3}));
    LinearMatcher both_cases("a|[Aa]", 0);
    EXPECT_EQ(ask_re2(both_cases, *String::make("A"), 0), Offsets({0, 1}));
}

TEST_F(RegexTest, RefusesWhatRe2WouldMatchDifferently) {
    for (const char* pattern :
         {"a++", "(?>a)", "a(?=b)", "(?<!a)b", "(a)\\1", "\\R", "a\\Kb", "\\Ga", "(a*)*", "(a|)+", "(?R)",
          "(?|(a)|(b))", "(*ANY)a", "\\Qa\\E", "a{1001}", "a{,2}", "a{ 1}", "a{1, 2}"}) {
        LinearMatcher matcher(pattern, 0);
        EXPECT_EQ(ask_re2(matcher, *String::make("a"), 0), std::nullopt) << pattern;
    }
}

TEST(Regex, ATimeLimitChangesNoAnswer) {
    const std::string code = R"(
        $subject = str_repeat('é ', 40000) . 'aab ' . str_repeat('x', 9000) . ' ab';
        foreach (['/(a+)b/', '/\Gé |b/u', '/(?<=x )a(*MARK:m)b/', '/^é/', '/b*/u', '/a(*COMMIT)b/', '/(?=(x+)+y)/A', '/(?C1)z/'] as $pattern) {
            echo preg_match_all($pattern, $subject, $all, PREG_OFFSET_CAPTURE), ' ', md5(serialize($all)), "\n";
        })";
    EXPECT_EQ(run_php("set_time_limit(900);" + code), run_php(code));
}

TEST(Regex, AnswersWhereBacktrackingGivesUp) {
    EXPECT_EQ(run_php(R"(
        $run = str_repeat('a', 5000);
        var_dump(preg_match('/^(a+)+$/', "{$run}b\n"), preg_match('/^(\w+\s?)+$/u', "é{$run}!"));
        preg_match('/(a+)+c|(b)/', "{$run}b", $groups, PREG_OFFSET_CAPTURE);
        echo $groups[2][1], ' ', preg_last_error_msg();)"),
              "int(0)\nint(0)\n5000 No error");
}

TEST(Regex, StopsAnUntranslatablePatternAtTheStepLimit) {
    EXPECT_EQ(run_php(R"(
        var_dump(preg_match('/^(a+)+\1$/', str_repeat('a', 50) . 'b'));
        echo preg_last_error_msg();)"),
              "bool(false)\nBacktrack limit exhausted");
}

} // namespace
} // namespace calf::regex
