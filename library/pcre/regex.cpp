#include <algorithm>
#include <array>
#include <cstdint>
#include <optional>
#include <string_view>
#include <utility>

#include "library/library.h"
#include "library/pcre/captures.h"
#include "library/pcre/replacing.h"
#include "runtime/binding/library.h"
#include "runtime/model/runtime.h"
#include "runtime/operations/conversions.h"
#include "runtime/values/string_builder.h"

namespace calf {
namespace regex {
namespace {

constexpr int64_t kPatternOrder = 1;
constexpr int64_t kSetOrder = 2;
constexpr int64_t kOrderMask = 0xFF;
constexpr int64_t kSplitNoEmpty = 1;
constexpr int64_t kSplitDelimiterCapture = 2;
constexpr int64_t kSplitOffsetCapture = 4;
constexpr int64_t kGrepInvert = 1;

constexpr size_t kUsualPieceCount = 12;

// As find_pattern(), for a call that starts with no failure on record.
Ref<Pattern> begin_with(const String& text) {
    Ref<Pattern> pattern = find_pattern(text);
    if (pattern) pattern->state.last_failure = Failure::None;
    return pattern;
}

// A negative offset counts from the end.
size_t starting_offset(const String& subject, int64_t offset) {
    if (offset == INT64_MIN) throw_argument_value_error(5, "must be greater than {}", INT64_MIN);
    return offset >= 0 ? offset : std::max<int64_t>(0, static_cast<int64_t>(subject.size()) + offset);
}

// Empties $matches first, as PHP does: that can run a destructor, which must not happen in mid-match.
void prepare_matches(Reference* matches, int64_t flags, int64_t highest_order) {
    if (matches) {
        matches->assign(Array::empty());
        check_pending();
    }
    if ((flags & kOrderMask) > highest_order) throw_argument_value_error(4, "must be a PREG_* constant");
}

OrFalse<int64_t> count_or_false(const Search& search, int64_t count) {
    if (!search.has_failed()) return count;
    if (search.start() > search.end()) function_warning("Get subpatterns list failed");
    return std::nullopt;
}

OrFalse<int64_t> preg_match(const String& text, const String& subject, Reference* matches, int64_t flags,
                            int64_t offset) {
    const Ref<Pattern> pattern = begin_with(text);
    if (!pattern) return std::nullopt;
    Search search(*pattern, subject, starting_offset(subject, offset));
    prepare_matches(matches, flags, 0);
    if (search.next()) {
        if (matches) matches->assign(captures_of(search, flags));
        return 1;
    }
    return count_or_false(search, 0);
}

OrFalse<int64_t> preg_match_all(const String& text, const String& subject, Reference* matches, int64_t flags,
                                int64_t offset) {
    const Ref<Pattern> pattern = begin_with(text);
    if (!pattern) return std::nullopt;
    const size_t start = starting_offset(subject, offset);
    prepare_matches(matches, flags, kSetOrder);

    Search search(*pattern, subject, start);
    int64_t count = 0;
    if (!matches || start > subject.size()) {
        while (search.next()) {
            ++count;
        }
    } else if ((flags & kOrderMask) == kSetOrder) {
        ArrayRef sets = Array::make(kUsualPieceCount);
        for (; search.next(); ++count) {
            sets->append(captures_of(search, flags));
        }
        matches->assign(std::move(sets));
    } else {
        CapturesByGroup groups(*pattern, flags);
        for (; search.next(); ++count) {
            groups.add(search);
        }
        matches->assign(groups.finish());
    }
    return count_or_false(search, count);
}

OrFalse<ArrayRef> preg_split(const String& text, const String& subject, int64_t limit, int64_t flags) {
    const Ref<Pattern> pattern = begin_with(text);
    if (!pattern) return std::nullopt;
    Search search(*pattern, subject);
    ArrayRef pieces = Array::make(kUsualPieceCount);
    const auto add = [&](std::string_view piece, size_t offset) {
        if (piece.empty() && (flags & kSplitNoEmpty) != 0) return false;
        Value value = search.share(piece);
        if ((flags & kSplitOffsetCapture) != 0) value = Array::list_of({value, offset});
        pieces->append(std::move(value));
        return true;
    };

    int64_t remaining = limit == 0 || limit == -1 ? INT64_MAX : limit;
    size_t copied = 0;
    while (remaining > 1 && search.next()) {
        if (add(subject.view().substr(copied, search.start() - copied), copied)) --remaining;
        copied = search.end();
        if ((flags & kSplitDelimiterCapture) == 0) continue;
        for (uint32_t group = 1; group < search.groups_in_use(); ++group) {
            add(search.text_of(group), search.offset_of(group));
        }
    }
    if (search.has_failed()) return std::nullopt;
    add(subject.view().substr(copied), copied);
    return pieces;
}

OrFalse<ArrayRef> preg_grep(const String& text, const Array& subjects, int64_t flags) {
    const Ref<Pattern> pattern = begin_with(text);
    if (!pattern) return std::nullopt;
    const bool wanted = (flags & kGrepInvert) == 0;
    ArrayRef selected = Array::make(std::min<size_t>(subjects.size(), kUsualPieceCount));
    for (const auto& [key, value] : subjects) {
        const StringRef subject = to_string(value);
        Search search(*pattern, *subject);
        const bool matches = search.next();
        if (search.has_failed()) break;
        if (matches == wanted) selected->set(key, value);
    }
    return selected;
}

StringRef preg_quote(const String& text, const String* delimiters) {
    static constexpr ByteSet kSpecial(".\\+*?[^$(){}=!><|:-#]");
    ByteSet special = kSpecial;
    special.add('\0');
    if (delimiters) special.add(delimiters->data()[0]);
    return rewrite_bytes(text, special, [&text](StringBuilder& out, size_t at) {
        const char byte = text.view()[at];
        byte == '\0' ? out << "\\000" : out << '\\' << byte;
        return at + 1;
    });
}

int64_t preg_last_error() {
    return static_cast<int64_t>(runtime().state<RegexState>().last_failure);
}

std::string_view preg_last_error_msg() {
    constexpr std::string_view kMessages[] = {
        "No error",
        "Internal error",
        "Backtrack limit exhausted",
        "Recursion limit exhausted",
        "Malformed UTF-8 characters, possibly incorrectly encoded",
        "The offset did not correspond to the beginning of a valid UTF-8 code point",
        "JIT stack limit exhausted",
    };
    return kMessages[preg_last_error()];
}

Value pcre_version() {
    std::array<char, 64> version{};
    pcre2_config(PCRE2_CONFIG_VERSION, version.data());
    return version.data();
}

Value pcre_jit_support() {
    uint32_t is_supported = 0;
    pcre2_config(PCRE2_CONFIG_JIT, &is_supported);
    return is_supported != 0;
}

constexpr Builtin kRegexFunctions[] = {
    builtin<preg_match>("preg_match(string $pattern, string $subject, &$matches = null, int $flags = 0, "
                        "int $offset = 0): int|false")
        .frameless_in_php(2, 2),
    builtin<preg_match_all>("preg_match_all(string $pattern, string $subject, &$matches = null, "
                            "int $flags = 0, int $offset = 0): int|false"),
    builtin<preg_split>(
        "preg_split(string $pattern, string $subject, int $limit = -1, int $flags = 0): array|false"),
    builtin<preg_grep>("preg_grep(string $pattern, array $array, int $flags = 0): array|false"),
    builtin<preg_quote>("preg_quote(string $str, ?string $delimiter = null): string"),
    builtin<preg_last_error>("preg_last_error(): int"),
    builtin<preg_last_error_msg>("preg_last_error_msg(): string"),
};

constexpr BuiltinConstant kRegexConstants[] = {
    {"PREG_PATTERN_ORDER", kPatternOrder},
    {"PREG_SET_ORDER", kSetOrder},
    {"PREG_OFFSET_CAPTURE", kOffsetCapture},
    {"PREG_UNMATCHED_AS_NULL", kUnmatchedAsNull},
    {"PREG_SPLIT_NO_EMPTY", kSplitNoEmpty},
    {"PREG_SPLIT_DELIM_CAPTURE", kSplitDelimiterCapture},
    {"PREG_SPLIT_OFFSET_CAPTURE", kSplitOffsetCapture},
    {"PREG_GREP_INVERT", kGrepInvert},
    {"PREG_NO_ERROR", static_cast<int64_t>(Failure::None)},
    {"PREG_INTERNAL_ERROR", static_cast<int64_t>(Failure::Internal)},
    {"PREG_BACKTRACK_LIMIT_ERROR", static_cast<int64_t>(Failure::BacktrackLimit)},
    {"PREG_RECURSION_LIMIT_ERROR", static_cast<int64_t>(Failure::RecursionLimit)},
    {"PREG_BAD_UTF8_ERROR", static_cast<int64_t>(Failure::BadUtf8)},
    {"PREG_BAD_UTF8_OFFSET_ERROR", static_cast<int64_t>(Failure::BadUtf8Offset)},
    {"PREG_JIT_STACKLIMIT_ERROR", static_cast<int64_t>(Failure::JitStackLimit)},
    {"PCRE_VERSION", &pcre_version},
    {"PCRE_VERSION_MAJOR", int64_t{PCRE2_MAJOR}},
    {"PCRE_VERSION_MINOR", int64_t{PCRE2_MINOR}},
    {"PCRE_JIT_SUPPORT", &pcre_jit_support},
};

} // namespace
} // namespace regex

void add_pcre_builtins(Library& library) {
    library.add("regex", regex::kRegexFunctions);
    library.add(regex::kRegexConstants);
    regex::add_replacing_builtins(library);
}

} // namespace calf
