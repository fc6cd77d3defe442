// Which PHP this is, which extensions it has, and how versions are ordered.
#include <algorithm>
#include <cstdlib>

#include "runtime/binding/library.h"
#include "runtime/builtins/core/core_tables.h"
#include "runtime/values/ascii.h"

namespace calf {
namespace {

constexpr int64_t kMajorVersion = 8;
constexpr int64_t kMinorVersion = 2;
constexpr int64_t kReleaseVersion = 37;
constexpr std::string_view kVersion = "8.2.37";

// Those whose main functions are here. Of others, such as mbstring and date, there is too little: a library
// that saw them loaded would call what is missing.
constexpr std::string_view kExtensions[] = {"Core", "ctype", "hash",     "json",
                                            "pcre", "SPL",   "standard", "tokenizer"};

bool extension_loaded(std::string_view name) {
    return std::any_of(std::begin(kExtensions), std::end(kExtensions),
                       [&](std::string_view extension) { return equals_ignoring_case(extension, name); });
}

ArrayRef get_loaded_extensions(bool zend_extensions) {
    if (zend_extensions) return Array::empty();
    ArrayRef names = Array::make();
    for (const std::string_view extension : kExtensions) {
        names->append(extension);
    }
    return names;
}

OrFalse<std::string_view> phpversion(const String* extension) {
    if (extension != nullptr && !extension_loaded(*extension)) return std::nullopt;
    return kVersion;
}

// "1.0rc2" has the parts 1, 0, rc and 2. Only the first and the last part can be empty.
std::vector<std::string> split_version(std::string_view version) {
    std::vector<std::string> parts(1);
    for (size_t at = 0; at < version.size(); ++at) {
        const char byte = version[at];
        const bool is_after_digit = !parts.back().empty() && is_digit(parts.back().back());
        const bool is_delimiter =
            std::string_view(at == 0 ? "." : ".-_+").find(byte) != std::string_view::npos;
        const bool is_dropped =
            is_delimiter || (at > 0 && !is_alpha(byte) && !is_digit(byte) && !is_after_digit);
        const bool ends_part = is_dropped || is_digit(byte) != is_after_digit;
        if (ends_part && (!parts.back().empty() || (at == 0 && is_dropped))) parts.emplace_back();
        if (!is_dropped) parts.back() += byte;
    }
    return parts;
}

constexpr int kRankOfNumber = 4;

int rank_of(std::string_view part) {
    constexpr std::pair<std::string_view, int> kRanks[] = {
        {"dev", 0}, {"a", 1}, {"b", 2}, {"RC", 3}, {"rc", 3}, {"#", kRankOfNumber}, {"p", 5},
    };
    if (!part.empty() && is_digit(part[0])) return kRankOfNumber;
    for (const auto& [prefix, rank] : kRanks) {
        if (part.starts_with(prefix)) return rank;
    }
    return -1;
}

int sign_of_difference(int64_t left, int64_t right) {
    return static_cast<int>(left > right) - static_cast<int>(left < right);
}

int compare_parts(const std::string& left, const std::string& right) {
    if (!is_digit(left[0]) || !is_digit(right[0])) return sign_of_difference(rank_of(left), rank_of(right));
    return sign_of_difference(std::strtoll(left.c_str(), nullptr, 10),
                              std::strtoll(right.c_str(), nullptr, 10));
}

// How a version that goes on with these parts compares with one that has ended.
int weigh_rest(std::span<const std::string> rest) {
    for (const std::string& part : rest) {
        if (is_digit(part[0])) return 1;
        if (const int order = sign_of_difference(rank_of(part), kRankOfNumber)) return order;
    }
    return 0;
}

int compare_versions(std::string_view left, std::string_view right) {
    if (left.empty() || right.empty()) return sign_of_difference(!left.empty(), !right.empty());
    const std::vector<std::string> first = split_version(left);
    const std::vector<std::string> second = split_version(right);
    size_t at = 0;
    for (; at < first.size() && at < second.size(); ++at) {
        if (at > 0 && (first[at].empty() || second[at].empty())) break;
        if (const int order = compare_parts(first[at], second[at])) return order;
    }
    if (at < first.size()) return weigh_rest(std::span(first).subspan(at));
    return -weigh_rest(std::span(second).subspan(at));
}

Value version_compare(const String& left, const String& right, std::optional<std::string_view> relation) {
    const int order = compare_versions(left.data(), right.data());
    if (!relation) return order;
    if (relation == "<" || relation == "lt") return order < 0;
    if (relation == "<=" || relation == "le") return order <= 0;
    if (relation == ">" || relation == "gt") return order > 0;
    if (relation == ">=" || relation == "ge") return order >= 0;
    if (relation == "==" || relation == "=" || relation == "eq") return order == 0;
    if (relation == "!=" || relation == "<>" || relation == "ne") return order != 0;
    throw_argument_value_error(3, "must be a valid comparison operator");
}

constexpr Builtin kFunctions[] = {
    builtin<phpversion>("phpversion(?string $extension = null): string|false"),
    builtin<extension_loaded>("extension_loaded(string $extension): bool"),
    builtin<get_loaded_extensions>("get_loaded_extensions(bool $zend_extensions = false): array"),
    builtin<version_compare>(
        "version_compare(string $version1, string $version2, ?string $operator = null): int|bool"),
};

constexpr BuiltinConstant kConstants[] = {
    {"PHP_VERSION", kVersion},
    {"PHP_MAJOR_VERSION", kMajorVersion},
    {"PHP_MINOR_VERSION", kMinorVersion},
    {"PHP_RELEASE_VERSION", kReleaseVersion},
    {"PHP_EXTRA_VERSION", std::string_view()},
    {"PHP_VERSION_ID", kMajorVersion * 10000 + kMinorVersion * 100 + kReleaseVersion},
};

} // namespace

void add_version_builtins(Library& library) {
    library.add("core", kFunctions);
    library.add(kConstants);
}

} // namespace calf
