// Runs each NAME.php that has a NAME.out beside it, under tests/scripts and examples. NAME.in is its input.

#include <gtest/gtest.h>

#include <algorithm>
#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <iterator>
#include <string>
#include <vector>

#include "tests/support/process.h"

namespace calf {
namespace {

namespace fs = std::filesystem;

constexpr int kLeaksFound = 70;

std::vector<std::string> find_scripts() {
    const fs::path root = CALF_SOURCE_ROOT;
    std::vector<std::string> scripts;
    for (const char* folder : {"tests/scripts", "examples"}) {
        for (const fs::directory_entry& entry : fs::recursive_directory_iterator(root / folder)) {
            if (entry.path().extension() != ".out") continue;
            scripts.push_back(entry.path().lexically_relative(root).replace_extension());
        }
    }
    std::sort(scripts.begin(), scripts.end());
    return scripts;
}

std::string without(std::string text, const std::string& part) {
    for (size_t at = text.find(part); at != std::string::npos; at = text.find(part, at)) {
        text.erase(at, part.size());
    }
    return text;
}

std::string contents_of(const std::string& path) {
    std::ifstream file(path, std::ios::binary);
    return {std::istreambuf_iterator<char>(file), {}};
}

// `./dev switch` names a calf from another build.
std::string program() {
    const char* other = std::getenv("CALF_UNDER_TEST");
    return other != nullptr ? other : CALF_PROGRAM;
}

class Script : public testing::TestWithParam<std::string> {
protected:
    static std::string path(const char* extension) {
        return fs::canonical(CALF_SOURCE_ROOT) / (GetParam() + extension);
    }

    static std::string run_cleanly(const std::string& options) {
        const std::string input = fs::exists(path(".in")) ? " <" + shell_quoted(path(".in")) : "";
        const ProcessResult run = run_command("exec " + shell_quoted(program()) + " --check-leaks " +
                                              options + " " + shell_quoted(path(".php")) + input);
        EXPECT_GE(run.status, 0) << "died of a signal";
        EXPECT_NE(run.status, kLeaksFound);
        return without(run.output, fs::path(path(".php")).parent_path().string() + "/");
    }

    static void expect_output(const std::string& options) {
        EXPECT_EQ(run_cleanly(options), contents_of(path(".out")));
    }
};

TEST_P(Script, Optimized) {
    expect_output("");
}

TEST_P(Script, TypesChecked) {
    expect_output("--check-types");
}

TEST_P(Script, Unoptimized) {
    expect_output("-O0");
}

TEST_P(Script, DeferralAndInliningStressed) {
    expect_output("--stress-deferral --stress-inlining");
}

TEST_P(Script, CollectorStressed) {
    const std::string output = run_cleanly("--stress-collector");
    // What a script's own collection finds depends on when the last one was.
    if (contents_of(path(".php")).find("gc_collect_cycles") != std::string::npos) return;
    EXPECT_EQ(output, contents_of(path(".out")));
}

std::string name_of(const testing::TestParamInfo<std::string>& script) {
    std::string name = without(script.param, "tests/scripts/");
    std::replace_if(
        name.begin(), name.end(), [](char byte) { return byte == '/' || byte == '-' || byte == '.'; }, '_');
    return name;
}

INSTANTIATE_TEST_SUITE_P(Scripts, Script, testing::ValuesIn(find_scripts()), name_of);

} // namespace
} // namespace calf
