#pragma once

#include <gtest/gtest.h>

#include <cstdio>
#include <cstdlib>
#include <string>
#include <string_view>

#include "tests/support/process.h"
#include "tests/support/terminal.h"

namespace calf {

inline testing::AssertionResult has(const std::string& text, const std::string& part) {
    if (text.find(part) != std::string::npos) return testing::AssertionSuccess();
    return testing::AssertionFailure() << "no \"" << part << "\" in: " << text;
}

// Commands run in a folder of their own, with `calf` on the path.
class CommandLine : public testing::Test {
protected:
    void SetUp() override { ASSERT_NE(mkdtemp(folder_.data()), nullptr); }
    void TearDown() override { run_command("rm -r " + shell_quoted(folder_)); }

    std::string in_folder(const std::string& command) const {
        return "cd " + shell_quoted(folder_) + "; PATH=$(dirname " + shell_quoted(CALF_PROGRAM) +
               "):$PATH; " + command;
    }

    // What it writes to standard output and error, and then any status but 0.
    std::string run(const std::string& command) const {
        const ProcessResult result = run_command(in_folder("exec 2>&1; " + command));
        return result.output + (result.status == 0 ? "" : "[" + std::to_string(result.status) + "]");
    }

    std::string run_on_terminal(const std::string& command) const {
        return Terminal("sh -c " + shell_quoted(in_folder(command + "; printf END"))).read_until("END");
    }

    void save(const std::string& name, std::string_view contents) const {
        FILE* file = std::fopen((folder_ + "/" + name).c_str(), "wb");
        ASSERT_NE(file, nullptr);
        std::fwrite(contents.data(), 1, contents.size(), file);
        std::fclose(file);
    }

private:
    std::string folder_ = testing::TempDir() + "calf-XXXXXX";
};

} // namespace calf
