#include "repl/terminal/choices.h"

#include <fmt/format.h>

#include <algorithm>

#include "engine/command/excerpt.h"
#include "runtime/values/utf8.h"

namespace calf {
namespace {

constexpr size_t kMostWordsListed = 90;
constexpr size_t kGap = 2;

} // namespace

std::string_view common_start(const std::vector<std::string>& words) {
    const std::string_view first = words.front();
    size_t size = first.size();
    for (const std::string& word : words) {
        size = std::mismatch(first.begin(), first.begin() + size, word.begin(), word.end()).first -
               first.begin();
    }
    while (size > 0 && size < first.size() && is_continuation_byte(first[size])) {
        --size;
    }
    return first.substr(0, size);
}

std::string tabulate(const std::vector<std::string>& words, size_t width) {
    const size_t count = std::min(words.size(), kMostWordsListed);
    size_t cell = kGap;
    for (size_t index = 0; index < count; ++index) {
        cell = std::max(cell, count_characters(words[index]) + kGap);
    }
    const size_t columns = std::max<size_t>(width / cell, 1);
    const size_t rows = (count + columns - 1) / columns;

    std::string table;
    for (size_t row = 0; row < rows; ++row) {
        for (size_t index = row; index < count; index += rows) {
            const std::string word = safe_for_terminal(words[index]);
            table += index + rows < count ? fmt::format("{:{}}", word, cell) : word + "\n";
        }
    }
    return count < words.size() ? table + fmt::format("... {} more\n", words.size() - count) : table;
}

size_t count_characters(std::string_view text) {
    return text.size() - std::ranges::count_if(text, is_continuation_byte);
}

} // namespace calf
