#include <gtest/gtest.h>

#include <algorithm>
#include <random>
#include <string>
#include <vector>

#include "library/mbstring/encoding.h"
#include "library/standard/strings/blocks.h"
#include "library/standard/strings/csv.h"
#include "library/standard/strings/encoding.h"
#include "library/standard/strings/natural_order.h"
#include "library/standard/strings/text.h"
#include "runtime/values/string_builder.h"
#include "tests/support/harness.h"

namespace calf {
namespace {

constexpr int kRounds = 300;

class StringProperties : public RuntimeTest {
protected:
    size_t up_to(size_t limit) { return random_() % (limit + 1); }

    std::string text_of(std::string_view alphabet, size_t longest) {
        std::string text(up_to(longest), ' ');
        for (char& byte : text) {
            byte = alphabet[up_to(alphabet.size() - 1)];
        }
        return text;
    }

private:
    std::mt19937 random_{20240611};
};

TEST_F(StringProperties, FindTextAgreesWithTheStandardLibrary) {
    for (int round = 0; round < kRounds; ++round) {
        const std::string haystack = text_of("aaab", 200);
        const std::string needle = text_of("ab", 7);
        const size_t from = up_to(haystack.size());
        ASSERT_EQ(find_text(haystack, needle, from), haystack.find(needle, from))
            << haystack << " " << needle;
    }
}

TEST_F(StringProperties, FindLastTextAgreesWithTheStandardLibrary) {
    for (int round = 0; round < kRounds; ++round) {
        const std::string haystack = text_of("ab", 30);
        const std::string needle = text_of("ab", 4);
        const size_t bound = up_to(haystack.size());
        const size_t last = haystack.rfind(needle);
        ASSERT_EQ(find_last_text(haystack, needle, bound, true), haystack.rfind(needle, bound));
        ASSERT_EQ(find_last_text(haystack, needle, bound, false), last >= bound ? last : kNotFound);
    }
}

TEST_F(StringProperties, WorkByBlocksAgreesWithWorkByBytes) {
    for (int round = 0; round < kRounds; ++round) {
        const std::string text = text_of("@AZ[`az{\xc1", 70);
        ASSERT_EQ(kToLowercase.apply(String::make(text))->view(), lowercase(text));
        ASSERT_EQ(count_byte(text, '\xc1'),
                  static_cast<size_t>(std::count(text.begin(), text.end(), '\xc1')));
    }
    EXPECT_EQ(count_byte(std::string(10000, 'a'), 'a'), 10000U);
}

TEST_F(StringProperties, NaturalOrderIsAntisymmetricAndOrdersNumbers) {
    for (int round = 0; round < kRounds; ++round) {
        const std::string left = text_of("0019 aA", 6);
        const std::string right = text_of("0019 aA", 6);
        ASSERT_EQ(compare_naturally(left, right, false), -compare_naturally(right, left, false));
        const size_t smaller = up_to(2000);
        const size_t larger = smaller + 1 + up_to(2000);
        ASSERT_EQ(compare_naturally("v" + std::to_string(smaller), "V" + std::to_string(larger), true), -1);
    }
}

TEST_F(StringProperties, UrlDecodingUndoesEncoding) {
    for (int round = 0; round < kRounds; ++round) {
        const StringRef text = String::make(text_of("a4F%+ ~-&=/\x01\xff", 20));
        for (UrlCoding coding : {UrlCoding::Form, UrlCoding::Raw}) {
            ASSERT_EQ(url_decode(*url_encode(*text, coding), coding)->view(), text->view());
        }
    }
}

TEST_F(StringProperties, CsvFieldsSurviveWritingAndReadingLineByLine) {
    const CsvDialect dialect{.escape = std::nullopt};
    for (int round = 0; round < kRounds; ++round) {
        ArrayRef fields = Array::make();
        for (size_t count = 2 + up_to(3); count > 0; --count) {
            fields->append(text_of("ab,\"\\ \n\r", 6));
        }
        const StringRef record = format_csv_record(*fields, dialect, "\n");
        std::string_view rest = *record;
        const CsvLineSource next_line = [&rest] {
            const std::string_view line = rest.substr(0, rest.find('\n') + 1);
            rest.remove_prefix(line.size());
            return line.empty() ? nullptr : String::make(line);
        };
        const ArrayRef parsed = parse_csv_record(*next_line(), dialect, next_line);
        ASSERT_EQ(parsed->size(), fields->size()) << record->view();
        for (const auto& [key, field] : *fields) {
            ASSERT_EQ(parsed->find(key)->as_string().view(), field.as_string().view());
        }
    }
}

TEST_F(StringProperties, EveryEncodingDecodesWhatItEncodes) {
    for (const Encoding& encoding : Encoding::all()) {
        // The others lack some code points below their last.
        const bool is_arithmetic = encoding.is_utf8() || encoding.form == Encoding::Form::Units;
        if (!is_arithmetic) continue;
        std::vector<char32_t> written;
        StringBuilder text;
        for (int round = 0; round < kRounds; ++round) {
            const auto codepoint =
                static_cast<char32_t>(up_to(std::min(encoding.last_codepoint, kMaxCodepoint) >> up_to(12)));
            if (!is_scalar_value(codepoint)) continue;
            written.push_back(codepoint);
            encoding.append(text, codepoint);
        }
        std::vector<char32_t> read;
        encoding.for_each_character(text.view(), [&read](char32_t codepoint) { read.push_back(codepoint); });
        EXPECT_TRUE(read == written) << encoding.name;
        EXPECT_EQ(encoding.count_characters(text.view()), written.size()) << encoding.name;
    }
}

// Counts the rounds in which `condition` holds for random bytes `$s` and a random int `$n`.
std::string rounds_where(std::string_view condition) {
    return run_php(R"(<?php
        mt_srand(7);
        $held = 0;
        for ($round = 0; $round < 300; $round++) {
            for ($s = ''; mt_rand(0, 15) > 0;) $s .= chr(mt_rand(0, 255));
            $n = mt_rand() << 33 ^ mt_rand();
            $held += (int) ()" +
                   std::string(condition) + R"();
        }
        echo $held;)");
}

TEST(StringRoundTrips, Base64AndHex) {
    EXPECT_EQ(rounds_where("base64_decode(chunk_split(base64_encode($s), 5), true) === $s"), "300");
    EXPECT_EQ(rounds_where("hex2bin(bin2hex($s)) === $s && pack('H*', bin2hex($s)) === $s"), "300");
}

TEST(StringRoundTrips, PackAndUnpack) {
    EXPECT_EQ(
        rounds_where(
            "unpack('Ja/Pb/Nc/vd/Ee/a*f', pack('JPNvEa*', $n, $n, $n, $n, $n / 7.0, $s)) === "
            "['a' => $n, 'b' => $n, 'c' => $n & 0xFFFFFFFF, 'd' => $n & 0xFFFF, 'e' => $n / 7.0, 'f' => $s]"),
        "300");
    EXPECT_EQ(rounds_where("pack('c*', ...unpack('c*', $s)) === $s"), "300");
}

TEST(StringRoundTrips, Escapes) {
    EXPECT_EQ(rounds_where("stripslashes(addslashes($s)) === $s"), "300");
    EXPECT_EQ(rounds_where(R"(stripcslashes(addcslashes($s, "\0..\37\\\177..\377")) === $s)"), "300");
    EXPECT_EQ(rounds_where(
                  "html_entity_decode(htmlentities($s, ENT_QUOTES, 'cp1252'), ENT_QUOTES, 'cp1252') === $s"),
              "300");
}

TEST(StringRoundTrips, QueriesAndFormats) {
    EXPECT_EQ(
        rounds_where("!parse_str(http_build_query($in = ['a' => [$s, ['b' => $s]]]), $out) && $out === $in"),
        "300");
    EXPECT_EQ(rounds_where("sscanf(sprintf('%d %o', $n, abs($n)), '%d %o') === [$n, abs($n)]"), "300");
}

} // namespace
} // namespace calf
