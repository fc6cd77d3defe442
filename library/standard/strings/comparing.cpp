#include <algorithm>
#include <string>
#include <vector>

#include "library/standard/strings/natural_order.h"
#include "library/standard/strings/tables.h"
#include "library/standard/strings/text.h"
#include "runtime/limits/interrupts.h"

namespace calf {
namespace {

template <bool FoldsCase>
int compare_prefixes(std::string_view left, std::string_view right, int64_t length) {
    if (length < 0) throw_argument_value_error(3, "must be greater than or equal to 0");
    return compare_bytes<FoldsCase>(left.substr(0, length), right.substr(0, length));
}

template <bool FoldsCase>
int compare_in_natural_order(std::string_view left, std::string_view right) {
    return compare_naturally(left, right, FoldsCase);
}

// In the C locale, collation is byte order.
int php_strcoll(const String& left, const String& right) {
    return std::strcmp(left.c_str(), right.c_str());
}

int substr_compare(std::string_view haystack, std::string_view needle, int64_t offset,
                   std::optional<int64_t> length, bool case_insensitive) {
    if (length == 0) return 0;
    if (length && *length < 0) throw_argument_value_error(4, "must be greater than or equal to 0");
    if (offset > static_cast<int64_t>(haystack.size())) {
        throw_argument_value_error(3, "must be contained in argument #1 ($haystack)");
    }
    const auto compare = case_insensitive ? compare_prefixes<true> : compare_prefixes<false>;
    return compare(clamped_slice(haystack, offset, {}), needle, length.value_or(INT64_MAX));
}

struct CommonRun {
    size_t left_start = 0;
    size_t right_start = 0;
    size_t size = 0;
};

// The first of the longest.
CommonRun longest_common_run(std::string_view left, std::string_view right) {
    CommonRun best;
    for (size_t i = 0; i + best.size < left.size(); ++i) {
        check_interrupt();
        for (size_t j = 0; j + best.size < right.size(); ++j) {
            if (left[i] != right[j]) continue;
            const auto start = left.begin() + i;
            const size_t size =
                std::mismatch(start, left.end(), right.begin() + j, right.end()).first - start;
            if (size > best.size) best = {i, j, size};
        }
    }
    return best;
}

size_t count_similar_bytes(std::string_view left, std::string_view right) {
    check_native_stack();
    size_t count = 0;
    for (CommonRun run; (run = longest_common_run(left, right)).size > 0;) {
        count +=
            run.size + count_similar_bytes(left.substr(0, run.left_start), right.substr(0, run.right_start));
        left.remove_prefix(run.left_start + run.size);
        right.remove_prefix(run.right_start + run.size);
    }
    return count;
}

size_t similar_text(std::string_view left, std::string_view right, Reference* percent) {
    const size_t count = count_similar_bytes(left, right);
    const auto total = static_cast<double>(left.size() + right.size());
    if (percent) percent->assign(count == 0 ? 0.0 : static_cast<double>(count) * 200.0 / total);
    return count;
}

// Costs are the script's to choose, and wrap around as they do in PHP.
int64_t add_cost(int64_t total, int64_t cost) {
    return static_cast<int64_t>(static_cast<uint64_t>(total) + static_cast<uint64_t>(cost));
}

int64_t levenshtein(std::string_view from, std::string_view to, int64_t insertion, int64_t replacement,
                    int64_t deletion) {
    heap().check_room(to.size() * sizeof(int64_t));
    std::vector<int64_t> row(to.size() + 1);
    for (size_t column = 0; column < to.size(); ++column) {
        row[column + 1] = add_cost(row[column], insertion);
    }
    for (char byte : from) {
        check_interrupt();
        int64_t diagonal = row[0];
        int64_t cost = row[0] = add_cost(diagonal, deletion);
        for (size_t column = 0; column < to.size(); ++column) {
            const int64_t above = row[column + 1];
            const int64_t replaced = add_cost(diagonal, byte == to[column] ? 0 : replacement);
            cost = std::min(std::min(replaced, add_cost(above, deletion)), add_cost(cost, insertion));
            row[column + 1] = cost;
            diagonal = above;
        }
    }
    return row.back();
}

StringRef soundex(std::string_view text) {
    // By letter. Those with no code (0) still separate equal codes.
    constexpr std::string_view kCodes = "01230120022455012623010202";
    constexpr size_t kKeySize = 4;
    std::string key;
    char previous = '0';
    for (char byte : text) {
        if (!is_alpha(byte)) continue;
        const char code = kCodes[to_upper(byte) - 'A'];
        if (key.empty()) {
            key += to_upper(byte);
        } else if (code != '0' && code != previous) {
            key += code;
        }
        previous = code;
        if (key.size() == kKeySize) break;
    }
    key.resize(kKeySize, '0');
    return String::make(key);
}

constexpr Builtin kComparingFunctions[] = {
    builtin<compare_bytes<false>>("strcmp(string $string1, string $string2): int"),
    builtin<compare_bytes<true>>("strcasecmp(string $string1, string $string2): int"),
    builtin<compare_prefixes<false>>("strncmp(string $string1, string $string2, int $length): int"),
    builtin<compare_prefixes<true>>("strncasecmp(string $string1, string $string2, int $length): int"),
    builtin<compare_in_natural_order<false>>("strnatcmp(string $string1, string $string2): int"),
    builtin<compare_in_natural_order<true>>("strnatcasecmp(string $string1, string $string2): int"),
    builtin<php_strcoll>("strcoll(string $string1, string $string2): int"),
    builtin<substr_compare>(
        "substr_compare(string $haystack, string $needle, int $offset, ?int $length = null, "
        "bool $case_insensitive = false): int"),
    builtin<similar_text>("similar_text(string $string1, string $string2, &$percent = null): int"),
    builtin<levenshtein>("levenshtein(string $string1, string $string2, int $insertion_cost = 1, "
                         "int $replacement_cost = 1, int $deletion_cost = 1): int"),
    builtin<soundex>("soundex(string $string): string"),
};

} // namespace

void add_comparing_functions(Library& library) {
    library.add(kStringsArea, kComparingFunctions);
}

} // namespace calf
