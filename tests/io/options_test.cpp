#include <fmt/format.h>
#include <gtest/gtest.h>

#include <string>
#include <string_view>

#include "tests/support/harness.h"

namespace calf {
namespace {

// What getopt() finds in the command line, and the index of the first operand.
std::string parse(std::string_view line, std::string_view short_options, std::string_view long_options = "") {
    return run_php(fmt::format("$_SERVER['argv'] = explode(' ', 'script {}');"
                               "echo json_encode(getopt('{}', [{}], $rest)), ' ', $rest;",
                               line, short_options, long_options));
}

TEST(Getopt, TakesValuesInEverySpelling) {
    EXPECT_EQ(parse("-a -bvalue -c=1 -d next", "ab:c:d:"), R"({"a":false,"b":"value","c":"1","d":"next"} 6)");
    EXPECT_EQ(parse("--name=x --name y --maybe z", "", "'name:', 'maybe::'"),
              R"({"name":["x","y"],"maybe":false} 5)");
}

TEST(Getopt, ListsRepeatedOptions) {
    EXPECT_EQ(parse("-aab one -o -ox", "ab:o::"), R"({"a":[false,false],"b":"one","o":[false,"x"]} 5)");
}

TEST(Getopt, PassesOverUnknownAndIncompleteOptions) {
    EXPECT_EQ(parse("-za --na=x -b", "ab:", "'name:'"), R"({"a":false} 4)");
}

TEST(Getopt, StopsAtTheFirstOperand) {
    EXPECT_EQ(parse("-a - -a", "a"), R"({"a":false} 2)");
    EXPECT_EQ(parse("-- -a", "a"), "[] 2");
}

} // namespace
} // namespace calf
