// Which PHP this is, which extensions it has, and how versions are ordered.
#include <algorithm>
#include <charconv>

#include "library/core/core_tables.h"
#include "library/standard/strings/text.h"
#include "runtime/binding/library.h"
#include "runtime/settings/extensions.h"

namespace calf {
namespace {

constexpr int64_t kMajorVersion = 8;
constexpr int64_t kMinorVersion = 5;
constexpr int64_t kReleaseVersion = 9;
constexpr std::string_view kVersion = "8.5.9";
constexpr std::string_view kEngineVersion = "4.5.9";
// That of the release, so that builds are reproducible.
constexpr std::string_view kBuildDate = "Jul 30 2026 00:00:00";

ArrayRef get_loaded_extensions(bool zend_extensions) {
    if (zend_extensions) return Array::empty();
    ArrayRef names = Array::make();
    for (const std::string_view extension : Extensions::current().built_in) {
        names->append(extension);
    }
    for (const Extensions::Module& module : Extensions::current().loaded) {
        names->append(module.name);
    }
    return names;
}

OrFalse<std::string_view> phpversion(const String* extension) {
    if (extension == nullptr || is_built_in_extension(*extension)) return kVersion;
    const Extensions::Module* module = Extensions::current().find(*extension);
    if (module == nullptr || module->version.empty()) return std::nullopt;
    return module->version;
}

std::string_view zend_version() {
    return kEngineVersion;
}

bool is_number(std::string_view part) {
    return is_digit(peek_at(part, 0));
}

// "1.0rc2" has the parts 1, 0, rc and 2. Only the first part can be empty.
class VersionParts {
public:
    explicit VersionParts(std::string_view version) : rest_(version) {
        // Whatever a version starts with is part of it, but for a dot.
        if (!version.starts_with('.')) take_part();
    }

    bool has_ended() const { return has_ended_; }
    std::string_view current() const { return current_; }

    void advance() {
        // Straight after a number, only a separator is dropped. Elsewhere all punctuation is.
        if (!is_number(current_) || std::string_view(".-_+").find(peek_at(rest_, 0)) != kNotFound) {
            rest_.remove_prefix(std::find_if(rest_.begin(), rest_.end(), is_alphanumeric) - rest_.begin());
        }
        has_ended_ = rest_.empty();
        take_part();
    }

private:
    void take_part() {
        size_t size = std::min<size_t>(rest_.size(), 1);
        while (is_number(rest_) ? is_digit(peek_at(rest_, size)) : is_alpha(peek_at(rest_, size))) {
            ++size;
        }
        current_ = rest_.substr(0, size);
        rest_.remove_prefix(size);
    }

    std::string_view rest_;
    std::string_view current_;
    bool has_ended_ = false;
};

constexpr int kRankOfNumber = 4;

int rank_of(std::string_view part) {
    constexpr std::pair<std::string_view, int> kRanks[] = {
        {"dev", 0}, {"a", 1}, {"b", 2}, {"RC", 3}, {"rc", 3}, {"#", kRankOfNumber}, {"p", 5},
    };
    if (is_number(part)) return kRankOfNumber;
    for (const auto& [prefix, rank] : kRanks) {
        if (part.starts_with(prefix)) return rank;
    }
    return -1;
}

int sign_of_difference(int64_t left, int64_t right) {
    return static_cast<int>(left > right) - static_cast<int>(left < right);
}

// A number too large for an int counts as the largest.
int64_t number_in(std::string_view digits) {
    int64_t number = INT64_MAX;
    std::from_chars(digits.begin(), digits.end(), number);
    return number;
}

int compare_parts(std::string_view left, std::string_view right) {
    if (left == right) return 0;
    if (!is_number(left) || !is_number(right)) return sign_of_difference(rank_of(left), rank_of(right));
    return sign_of_difference(number_in(left), number_in(right));
}

// How a version that goes on with these parts compares with one that has ended.
int weigh_rest(VersionParts rest) {
    for (; !rest.has_ended(); rest.advance()) {
        if (is_number(rest.current())) return 1;
        if (const int order = sign_of_difference(rank_of(rest.current()), kRankOfNumber)) return order;
    }
    return 0;
}

int compare_versions(std::string_view left, std::string_view right) {
    if (left.empty() || right.empty()) return sign_of_difference(!left.empty(), !right.empty());
    // A lone dot has no parts.
    if (left == ".") return -1;
    if (right == ".") return weigh_rest(VersionParts(left));
    VersionParts first(left);
    VersionParts second(right);
    do {
        if (const int order = compare_parts(first.current(), second.current())) return order;
        first.advance();
        second.advance();
    } while (!first.current().empty() && !second.current().empty());
    return first.has_ended() ? -weigh_rest(second) : weigh_rest(first);
}

Value version_compare(const String& left, const String& right, std::optional<std::string_view> relation) {
    const int order = compare_versions(left.c_str(), right.c_str());
    if (!relation) return order;
    if (relation == "<" || relation == "lt") return order < 0;
    if (relation == "<=" || relation == "le") return order <= 0;
    if (relation == ">" || relation == "gt") return order > 0;
    if (relation == ">=" || relation == "ge") return order >= 0;
    if (relation == "==" || relation == "=" || relation == "eq") return order == 0;
    if (relation == "!=" || relation == "<>" || relation == "ne") return order != 0;
    throw_argument_value_error(3, "must be a valid comparison operator");
}

constexpr Builtin kVersionsFunctions[] = {
    builtin<phpversion>("phpversion(?string $extension = null): string|false"),
    builtin<zend_version>("zend_version(): string"),
    builtin<is_extension_loaded>("extension_loaded(string $extension): bool"),
    builtin<get_loaded_extensions>("get_loaded_extensions(bool $zend_extensions = false): array"),
    builtin<version_compare>(
        "version_compare(string $version1, string $version2, ?string $operator = null): int|bool"),
};

constexpr BuiltinConstant kVersionsConstants[] = {
    {"PHP_VERSION", kVersion},
    {"PHP_MAJOR_VERSION", kMajorVersion},
    {"PHP_MINOR_VERSION", kMinorVersion},
    {"PHP_RELEASE_VERSION", kReleaseVersion},
    {"PHP_EXTRA_VERSION", std::string_view()},
    {"PHP_VERSION_ID", kMajorVersion * 10000 + kMinorVersion * 100 + kReleaseVersion},
    {"PHP_BUILD_DATE", kBuildDate},
};

} // namespace

void add_version_builtins(Library& library) {
    library.add("core", kVersionsFunctions);
    library.add(kVersionsConstants);
}

} // namespace calf
