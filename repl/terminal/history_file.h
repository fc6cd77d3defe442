#pragma once

#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace calf {

// The entries of every session, one a line, with "\\" for a backslash and "\n" for a line break. Other bytes
// stand as they are. Users keep these files, so this format is fixed. The file is only ever appended to.
class HistoryFile {
public:
    explicit HistoryFile(std::string path) : path_(std::move(path)) {}

    // Under the XDG state folder. Empty if the user has no home.
    static std::string default_path();

    // Those in the last megabyte, oldest first.
    std::vector<std::string> read_recent() const;
    // Makes the file and its folders if need be, for their owner alone. Sets errno on failure.
    bool append(std::string_view entry) const;

    const std::string& path() const { return path_; }

private:
    std::string path_;
};

} // namespace calf
