#include <algorithm>
#include <array>
#include <random>
#include <string>
#include <vector>

#include "runtime/errors/errors.h"
#include "runtime/values/utf8.h"
#include "runtime/values/utf8_index.h"
#include "tests/support/harness.h"

namespace calf {
namespace {

bool is_utf8_by_decoding(std::string_view text) {
    while (!text.empty()) {
        const DecodedCharacter character = decode_utf8(text);
        if (!character.is_valid()) return false;
        text.remove_prefix(character.size);
    }
    return true;
}

std::vector<size_t> character_starts(std::string_view text) {
    std::vector<size_t> starts;
    for (size_t at = 0; at < text.size(); at += utf8_size_from_lead(text[at])) {
        starts.push_back(at);
    }
    return starts;
}

// A few variables, each with the std::string that it must equal, and random steps on them.
class StringModel {
public:
    explicit StringModel(unsigned seed) : random_(seed), has_bad_bytes_(seed % 3 == 0) {}

    size_t failures() const { return failures_; }

    void step() {
        Variable& target = pick();
        const Variable& source = below(2) == 0 ? target : pick();
        const std::string text = random_text();
        if (below(10) == 0) heap().set_limit(heap().used() + below(200));
        try {
            change(target, source, text);
        } catch (const Unwind&) {
            core().unwinding = Unwinding::None;
            ++failures_;
        }
        heap().set_limit(Heap::kUnlimited);
        if (below(2) == 0) check_characters(pick());
        if (below(20) == 0) lend_to_c(pick());
        check_bytes();
    }

private:
    struct Variable {
        StringRef string = String::empty();
        std::string expected;
    };

    size_t below(size_t limit) { return random_() % limit; }
    Variable& pick() { return variables_[below(below(3) == 0 ? variables_.size() : 2)]; }

    std::string random_text() {
        constexpr std::string_view kPieces[] = {"a", "word ", "é", "€", "😀", "\xE2\x82", "\xAC"};
        std::string text;
        for (size_t count = below(below(12) == 0 ? 200 : 4); count > 0; --count) {
            text += kPieces[below(has_bad_bytes_ && below(40) == 0 ? 7 : 5)];
        }
        return text;
    }

    // Mostly at the ends, and between characters unless bad bytes are wanted.
    size_t random_margin(const std::string& text, bool is_at_end) {
        const size_t margin = below(std::min(text.size(), below(10) == 0 ? text.size() : 6) + 1);
        size_t at = is_at_end ? text.size() - margin : margin;
        while (!has_bad_bytes_ && is_continuation_byte(text[at])) {
            ++at;
        }
        return at;
    }

    // The expected value changes last, so that a failed allocation leaves it.
    void change(Variable& target, const Variable& source, const std::string& text) {
        switch (below(8)) {
        case 0:
            target = source;
            break;
        case 1:
        case 2:
            if (below(2) == 0) target = source;
            String::append(target.string, text);
            target.expected += text;
            break;
        case 3:
        case 4:
            target = {String::prepend(text, *source.string), text + source.expected};
            break;
        case 5:
            cut(target, source);
            break;
        case 6:
            if (target.expected.size() + source.expected.size() > 2000) return cut(target, source);
            String::join(target.string, *source.string);
            target.expected += source.expected;
            break;
        default:
            if (below(3) != 0) return cut(target, source);
            if (target.expected.empty() || !(has_bad_bytes_ || target.expected[0] == 'a')) break;
            String::separate(target.string)[0] = 'b';
            target.expected[0] = 'b';
        }
    }

    void cut(Variable& target, const Variable& source) {
        const size_t start = below(2) == 0 ? 0 : random_margin(source.expected, false);
        const size_t size = std::max(start, random_margin(source.expected, true)) - start;
        const std::string_view part = source.string->view().substr(start, size);
        std::string expected = source.expected.substr(start, size);
        // A string that is given away cannot be had back, so that is tried only where nothing fails.
        const bool gives_away = &target == &source && heap().limit() == Heap::kUnlimited;
        target = {gives_away ? String::cut(std::move(target.string), part) : source.string->slice(part),
                  std::move(expected)};
    }

    void lend_to_c(const Variable& variable) {
        lent_ = variable;
        lent_text_ = lent_.string->c_str();
    }

    void check_characters(const Variable& variable) {
        const std::string& text = variable.expected;
        const std::vector<size_t> starts = character_starts(text);
        Utf8Index index(*variable.string);
        if (below(3) == 0) {
            ASSERT_EQ(index.is_valid(), is_utf8_by_decoding(text));
        }
        if (below(3) == 0) {
            ASSERT_EQ(index.character_count(), starts.size());
        }
        const size_t character = below(starts.size() + 2);
        ASSERT_EQ(index.offset_of(character), character < starts.size() ? starts[character] : text.size());
        const size_t offset = below(text.size() + 1);
        const auto before = std::lower_bound(starts.begin(), starts.end(), offset) - starts.begin();
        ASSERT_EQ(index.characters_before(offset), static_cast<size_t>(before));
    }

    void check_bytes() const {
        for (const Variable& variable : variables_) {
            ASSERT_EQ(variable.string->view(), variable.expected);
            ASSERT_EQ(variable.string->hash(), String::hash_of(variable.expected));
        }
        ASSERT_EQ(lent_text_, lent_.expected);
    }

    std::mt19937 random_;
    bool has_bad_bytes_;
    std::array<Variable, 14> variables_;
    Variable lent_;
    const char* lent_text_ = "";
    size_t failures_ = 0;
};

class StringViews : public RuntimeTest {
protected:
    // Of a loop that runs `step` many times on a long $s.
    uint64_t copies_in(std::string_view step, std::string_view declarations = "") {
        const uint64_t before = core().string_copies;
        const std::string printed = run(std::string(declarations) + "$s = str_repeat('ab ', 5000);" +
                                        "for ($i = 0; $i < 3000; $i++) {" + std::string(step) + "}");
        EXPECT_EQ(printed, "") << step;
        return core().string_copies - before;
    }
};

TEST_F(StringViews, BehaveAsPlainStringsDoEvenWhenMemoryRunsOut) {
    run("ini_set('display_errors', '0'); ini_set('log_errors', '0');");
    size_t failures = 0;
    for (unsigned seed = 0; seed < 60; ++seed) {
        core().deferral.shortest_string = seed % 2 == 0 ? 1 : Deferral().shortest_string;
        StringModel model(seed);
        for (int step = 0; step < 1000; ++step) {
            ASSERT_NO_FATAL_FAILURE(model.step()) << "seed " << seed << ", step " << step;
        }
        failures += model.failures();
    }
    EXPECT_GT(failures, 100U);
}

TEST_F(StringViews, TheQuickCheckOfACharacterAgreesWithTheDecoder) {
    for (unsigned start = 0; start <= 0xFFFF; ++start) {
        for (const char* rest : {"", "\x80", "\x80\xBF", "\x80z", "z\x80"}) {
            const std::string text =
                std::string{static_cast<char>(start >> 8), static_cast<char>(start)} + rest;
            const DecodedCharacter character = decode_utf8(text);
            ASSERT_EQ(valid_utf8_size(text), character.is_valid() ? character.size : 0) << start;
        }
    }
}

TEST_F(StringViews, GrowingAtEitherEndCopiesOnlyAtFirstWhoeverHoldsTheOldValue) {
    EXPECT_LE(copies_in("$s = f($s);", "function f($s) { $s .= 'x'; return $s; }"), 2U);
    for (const char* step :
         {"$s = $s . 'x';", "$s = 'x' . $s;", "$s = $i . $s;", "$s = \"$i $s\";", "$s = '(' . $s . ')';",
          "$s = \"$s $i $i\";", "$s = 1.5 . $s . 2.5;", "$s = sprintf('%s %d', $s, $i);",
          "$s = implode(',', [$s, $i]);", "$s = substr_replace($s, 'x', strlen($s), 0);",
          "$s = substr_replace($s, 'x', 0, 0);", "$s = str_pad($s, strlen($s) + 3, '-', STR_PAD_BOTH);"}) {
        EXPECT_LE(copies_in(step), 2U) << step;
        EXPECT_LE(copies_in(step + std::string("$all[] = $s;"), "$all = [];"), 2U) << step;
    }
}

TEST_F(StringViews, TheRoomOfAViewThatDiesIsFreeAgain) {
    EXPECT_LE(copies_in("$s .= 'x'; strlen($s . $i);"), 4U);
    EXPECT_LE(copies_in("$s = substr($s, 0, -1); $s = $s . 'xy';"), 4U);
    EXPECT_LE(copies_in("$s = substr($s, 1) . 'x';"), 4U);
    EXPECT_LE(
        copies_in("if ($i == 0) walk($s . 'a' . 'b', 10);",
                  "function walk($s, $n) { if ($n) { walk($s . 'l', $n - 1); walk($s . 'r', $n - 1); } }"),
        4U);
}

TEST_F(StringViews, TwoLiveBranchesOfOneStringCostACopy) {
    EXPECT_GE(copies_in("$left = $s . 'l'; $s = $s . 'r';"), 3000U);
}

TEST_F(StringViews, APartIsAViewOnlyIfItIsMostOfTheBlock) {
    const StringRef whole = String::make(std::string(4000, 'x'));
    const StringRef most = whole->slice(whole->view().substr(1500));
    EXPECT_EQ(most->data(), whole->data() + 1500);
    EXPECT_FALSE(most->slice(most->view().substr(1000))->is_view());
    core().deferral = Deferral::never();
    EXPECT_FALSE(whole->slice(whole->view().substr(1))->is_view());
}

TEST_F(StringViews, WhatIsKnownOfTheTextOutlastsAppendingAndCutting) {
    StringRef text = String::uninitialized(0, 4000);
    String::append(text, std::string(3000, 'x') + "é");
    ASSERT_TRUE(Utf8Index(*text).is_valid());
    ASSERT_EQ(Utf8Index(*text).character_count(), 3001U);
    // Only a second look at the old bytes could notice this.
    const_cast<char*>(text->data())[1500] = '\xF0';
    String::append(text, "é");
    StringRef longer = text;
    String::append(longer, "€");
    const StringRef rest = longer->slice(longer->view().substr(2));
    EXPECT_TRUE(Utf8Index(*rest).is_valid());
    EXPECT_EQ(Utf8Index(*rest).character_count(), 3001U);
}

TEST_F(StringViews, AMatchKeepsNoSubjectAlive) {
    const size_t before = heap().used();
    run("preg_match('/é/u', str_repeat('é', 1 << 20));");
    EXPECT_LT(heap().used(), before + (size_t{1} << 20));
}

} // namespace
} // namespace calf
