#pragma once

#include <functional>
#include <string>
#include <vector>

namespace calf {

// What has been entered, oldest first. On a terminal it starts with what earlier sessions stored.
struct EntryHistory {
    void add(const std::string& entry) {
        if (!entries.empty() && entries.back() == entry) return;
        entries.push_back(entry);
        if (on_added) on_added(entry);
    }

    std::vector<std::string> entries;
    std::function<void(const std::string&)> on_added;
};

} // namespace calf
