#include "library/pcre/replacing.h"

#include <algorithm>
#include <optional>
#include <string_view>
#include <utility>

#include "library/pcre/captures.h"
#include "runtime/binding/library.h"
#include "runtime/calls/resolution.h"
#include "runtime/operations/conversions.h"
#include "runtime/values/ascii.h"
#include "runtime/values/string_builder.h"

namespace calf::regex {
namespace {

struct GroupReference {
    uint32_t group = 0;
    size_t length = 0;
};

// \1, $12 or ${1}, at the start of `text`.
std::optional<GroupReference> parse_group_reference(std::string_view text) {
    const bool is_braced = text.starts_with("${");
    const size_t first_digit = is_braced ? 2 : 1;
    GroupReference reference{.length = first_digit};
    while (reference.length < std::min(text.size(), first_digit + 2) && is_digit(text[reference.length])) {
        reference.group = reference.group * 10 + (text[reference.length++] - '0');
    }
    if (reference.length == first_digit) return std::nullopt;
    if (is_braced && !text.substr(reference.length++).starts_with('}')) return std::nullopt;
    return reference;
}

void expand_template(StringBuilder& result, std::string_view text, const Search& search) {
    size_t copied = 0;
    for (size_t at = 0; at + 1 < text.size(); ++at) {
        if (text[at] != '\\' && text[at] != '$') continue;
        if (text[at] == '\\' && (text[at + 1] == '\\' || text[at + 1] == '$')) {
            result << text.substr(copied, at - copied);
            copied = ++at;
        } else if (const std::optional<GroupReference> reference = parse_group_reference(text.substr(at))) {
            result << text.substr(copied, at - copied) << search.text_of(reference->group);
            copied = at + reference->length;
            at = copied - 1;
        }
    }
    result << text.substr(copied);
}

// One call of a replacing function. Its methods return null for a subject on which a pattern failed.
class Replacer {
public:
    explicit Replacer(int64_t limit, int64_t flags = 0) : limit_(limit), flags_(flags) {}

    int64_t count() const { return count_; }
    void report_count(Reference* count) const {
        if (count) count->assign(count_);
    }

    StringRef with_templates(const Value& patterns, const Value& templates, StringRef subject) {
        uint32_t position = 0;
        const auto next_template = [&] {
            if (!templates.is_array()) return StringRef(templates.as_string());
            const Array& list = templates.as_array();
            position = list.skip_holes(position);
            return position < list.end_position() ? to_string(list.value_at(position++)) : String::empty();
        };
        return for_each_pattern(patterns, std::move(subject), [&](const String& pattern, const String& text) {
            const StringRef replacement = next_template();
            return replace(pattern, text, [&](StringBuilder& result, const Search& search) {
                expand_template(result, *replacement, search);
            });
        });
    }

    StringRef with_callback(const Value& patterns, const Callable& callback, StringRef subject) {
        return for_each_pattern(patterns, std::move(subject), [&](const String& pattern, const String& text) {
            return replace(pattern, text, [&](StringBuilder& result, const Search& search) {
                result << *to_string(callback(captures_of(search, flags_)));
            });
        });
    }

private:
    template <typename Step>
    static StringRef for_each_pattern(const Value& patterns, StringRef subject, Step step) {
        if (patterns.is_string()) return step(patterns.as_string(), *subject);
        for (const auto& [key, pattern] : patterns.as_array()) {
            subject = step(*to_string(pattern), *subject);
            if (!subject) break;
        }
        return subject;
    }

    template <typename AppendReplacement>
    StringRef replace(const String& pattern_text, const String& subject,
                      AppendReplacement append_replacement) {
        const Ref<Pattern> pattern = find_pattern(pattern_text);
        if (!pattern) return nullptr;
        pattern->state.last_failure = Failure::None;
        Search search(*pattern, subject);
        if (limit_ == 0 || !search.next()) return search.has_failed() ? nullptr : StringRef(subject);

        // A scanner that takes a match off the front of a long subject needs no room at all.
        StringBuilder result(search.start() == 0 && subject.is_long() ? 0 : subject.size());
        size_t copied = 0;
        uint64_t remaining = limit_;
        do {
            ++count_;
            result << subject.view().substr(copied, search.start() - copied);
            append_replacement(result, search);
            copied = search.end();
        } while (--remaining != 0 && search.next());
        if (search.has_failed()) return nullptr;
        if (result.size() == 0) return subject.slice(subject.view().substr(copied));
        result << subject.view().substr(copied);
        // A short result must not keep the room of a long subject.
        return result.size() < subject.size() / 2 ? String::make(result.view()) : result.take();
    }

    int64_t limit_; // Negative for none.
    int64_t flags_;
    int64_t count_ = 0;
};

// Subjects for which `transform` gives null are left out.
template <typename Transform>
Value map_subjects(const Value& subjects, Transform transform) {
    if (subjects.is_string()) {
        StringRef result = transform(StringRef(subjects.as_string()));
        return result ? Value(std::move(result)) : Value();
    }
    ArrayRef results = Array::make(subjects.as_array().size());
    for (const auto& [key, subject] : subjects.as_array()) {
        if (StringRef result = transform(to_string(subject))) results->set(key, std::move(result));
    }
    return results;
}

enum class Unmatched : uint8_t { Keep, Drop };

template <Unmatched kUnmatched>
Value preg_replace(const Value& patterns, const Value& templates, const Value& subjects, int64_t limit,
                   Reference* count) {
    if (templates.is_array() && !patterns.is_array()) {
        throw_argument_type_error(
            1, "must be of type array when argument #2 ($replacement) is an array, string given");
    }
    Replacer replacer(limit);
    Value results = map_subjects(subjects, [&](StringRef subject) {
        const int64_t count_before = replacer.count();
        StringRef result = replacer.with_templates(patterns, templates, std::move(subject));
        if (kUnmatched == Unmatched::Drop && replacer.count() == count_before) result = nullptr;
        return result;
    });
    replacer.report_count(count);
    return results;
}

Value replace_by_callback(Replacer& replacer, const Value& patterns, const Callable& callback,
                          const Value& subjects) {
    return map_subjects(subjects, [&](StringRef subject) {
        return replacer.with_callback(patterns, callback, std::move(subject));
    });
}

Value preg_replace_callback(const Value& patterns, const Callable& callback, const Value& subjects,
                            int64_t limit, Reference* count, int64_t flags) {
    Replacer replacer(limit, flags);
    Value results = replace_by_callback(replacer, patterns, callback, subjects);
    replacer.report_count(count);
    return results;
}

Value preg_replace_callback_array(const Array& callbacks, const Value& subjects, int64_t limit,
                                  Reference* count, int64_t flags) {
    Replacer replacer(limit, flags);
    Value results = subjects;
    for (const auto& [pattern, candidate] : callbacks) {
        const std::optional<Callable> callback = resolve_callable(candidate.deref());
        if (!callback) throw_argument_type_error(1, "must contain only valid callbacks");
        if (pattern.is_int()) throw_argument_type_error(1, "must contain only string patterns as keys");
        results = replace_by_callback(replacer, pattern.to_value(), *callback, results);
        if (results.is_null()) return results;
    }
    replacer.report_count(count);
    return results;
}

constexpr Builtin kReplacingFunctions[] = {
    builtin<preg_replace<Unmatched::Keep>>(
        "preg_replace(array|string $pattern, array|string $replacement, array|string $subject, "
        "int $limit = -1, &$count = null): array|string|null")
        .frameless_in_php(3, 3),
    builtin<preg_replace<Unmatched::Drop>>(
        "preg_filter(array|string $pattern, array|string $replacement, array|string $subject, "
        "int $limit = -1, &$count = null): array|string|null"),
    builtin<preg_replace_callback>(
        "preg_replace_callback(array|string $pattern, callable $callback, array|string $subject, "
        "int $limit = -1, &$count = null, int $flags = 0): array|string|null"),
    builtin<preg_replace_callback_array>(
        "preg_replace_callback_array(array $pattern, array|string $subject, int $limit = -1, "
        "&$count = null, int $flags = 0): array|string|null"),
};

} // namespace

void add_replacing_builtins(Library& library) {
    library.add("regex", kReplacingFunctions);
}

} // namespace calf::regex
