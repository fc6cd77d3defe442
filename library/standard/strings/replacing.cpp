#include <algorithm>
#include <bitset>
#include <numeric>

#include "library/standard/strings/blocks.h"
#include "library/standard/strings/tables.h"
#include "library/standard/strings/text.h"
#include "runtime/operations/conversions.h"
#include "runtime/values/copy_observer.h"
#include "runtime/values/string_builder.h"

namespace calf {
namespace {

// Steps through an argument that is either one value for every round or an array with one for each.
class ValuePerRound {
public:
    explicit ValuePerRound(const Value& argument) : argument_(argument) {}

    // Null once an array has run out.
    const Value* next() {
        if (!argument_.is_array()) return &argument_;
        const Array& array = argument_.as_array();
        position_ = array.skip_holes(position_);
        return position_ < array.end_position() ? &array.value_at(position_++) : nullptr;
    }
    StringRef next_string() {
        const Value* value = next();
        return value ? to_string(*value) : String::empty();
    }

private:
    const Value& argument_;
    uint32_t position_ = 0;
};

// Replaces in `subject` where `needle` is found in `haystack`: the subject itself, or its lowercase copy.
StringRef replace_matches(const String& subject, std::string_view haystack, std::string_view needle,
                          std::string_view replacement, size_t& count) {
    size_t match = needle.empty() ? kNotFound : find_text(haystack, needle);
    if (match == kNotFound) return subject;
    if (needle.size() == 1 && replacement.size() == 1 && haystack.data() == subject.data()) {
        count += count_byte(haystack, needle[0]);
        return byte_replacement(needle[0], replacement[0]).apply(subject);
    }
    // Only a result that grows needs a pass to find its size.
    const size_t size = replacement.size() <= needle.size()
                            ? subject.size()
                            : checked_size(count_occurrences(haystack.substr(match), needle),
                                           replacement.size() - needle.size(), subject.size());
    StringRef result = String::uninitialized(size);
    char* out = result->mutable_data();
    size_t copied = 0;
    for (; match != kNotFound; match = find_text(haystack, needle, copied)) {
        out = write_text(write_text(out, {subject.data() + copied, match - copied}), replacement);
        copied = match + needle.size();
        ++count;
    }
    out = write_text(out, subject.view().substr(copied));
    result->set_size(out - result->data());
    return result->size() < size / 2 ? String::make(*result) : result;
}

class Replacer {
public:
    Replacer(const Value& search, const Value& replacement, bool folds_case)
        : search_(search), replacement_(replacement), folds_case_(folds_case) {}

    StringRef apply(const String& subject) {
        if (!search_.is_array()) return replace(subject, search_.as_string(), replacement_.as_string());
        StringRef result = subject;
        ValuePerRound replacements(replacement_);
        for (const Array::Entry& search : search_.as_array()) {
            if (result->is_empty()) break;
            const StringRef needle = to_string(search.value);
            result = replace(*result, *needle, *replacements.next_string());
        }
        return result;
    }
    size_t count() const { return count_; }

private:
    StringRef replace(const String& subject, const String& needle, std::string_view replacement) {
        if (!folds_case_) return replace_matches(subject, subject, needle, replacement, count_);
        return replace_matches(subject, *kToLowercase.apply(subject), *kToLowercase.apply(needle),
                               replacement, count_);
    }

    const Value& search_;
    const Value& replacement_;
    bool folds_case_;
    size_t count_ = 0;
};

// Applies `transform` to a string, or to each element of an array as a string.
template <typename Transform>
Value map_subjects(const Value& subjects, Transform transform) {
    if (!subjects.is_array()) return transform(subjects.as_string());
    ArrayRef results = Array::make(subjects.as_array().size());
    for (const auto& [key, subject] : subjects.as_array()) {
        results->set(key, transform(*to_string(subject)));
    }
    return results;
}

template <bool FoldsCase>
Value str_replace(const Value& search, const Value& replacement, const Value& subjects, Reference* count) {
    if (!search.is_array() && replacement.is_array()) {
        throw_argument_type_error(2, "must be of type string when argument #1 ($search) is a string");
    }
    Replacer replacer(search, replacement, FoldsCase);
    Value result =
        map_subjects(subjects, [&replacer](const String& subject) { return replacer.apply(subject); });
    if (count) count->assign(replacer.count());
    return result;
}

// In place if `text` is writable and the result fits. At either end of a long string, it copies nothing else.
StringRef splice(StringRef text, int64_t offset, std::optional<int64_t> length,
                 std::string_view replacement) {
    const std::string_view removed = clamped_slice(*text, offset, length);
    const size_t start = removed.data() - text->data();
    const std::string_view tail = text->view().substr(start + removed.size());
    const size_t size = start + replacement.size() + tail.size();
    if (text->is_writable() && size == text->size()) {
        write_text(text->mutable_data() + start, replacement);
        return text;
    }
    if (text->is_long() && tail.empty()) {
        const std::string_view head = text->view().substr(0, start);
        text = String::cut(std::move(text), head);
        String::append(text, replacement);
        return text;
    }
    if (text->is_long() && start == 0)
        return String::prepend(replacement, *String::cut(std::move(text), tail));
    if (!text->is_shared() && !text->is_view() && size <= text->capacity()) {
        if (text->is_long()) note_shift(*text, tail.size());
        char* gap = text->mutable_data() + start;
        std::memmove(gap + replacement.size(), tail.data(), tail.size());
        write_text(gap, replacement);
        text->set_size(size);
        return text;
    }
    note_rebuild(*text, size - replacement.size());
    // A string that grew while unshared is likely to grow again.
    StringRef result =
        String::uninitialized(size, text->is_shared() ? size : std::min(size + size / 2, String::kMaxSize));
    write_text(write_text(write_text(result->mutable_data(), text->view().substr(0, start)), replacement),
               tail);
    return result;
}

Value splice_each(const Value& subjects, const Value& replacement, const Value& offset, const Value& length) {
    ValuePerRound replacements(replacement);
    ValuePerRound offsets(offset);
    ValuePerRound lengths(length);
    return map_subjects(subjects, [&](const String& subject) {
        const Value* next_offset = offsets.next();
        const int64_t start = next_offset ? to_int(*next_offset) : 0;
        const Value* next_length = length.is_null() ? nullptr : lengths.next();
        const int64_t count = next_length ? to_int(*next_length) : INT64_MAX;
        return splice(subject, start, count, *replacements.next_string());
    });
}

Value substr_replace(Frame& frame, const Value& subject, const Value& replacement, const Value& offset,
                     const Value& length) {
    if (subject.is_array()) return splice_each(subject, replacement, offset, length);
    if (offset.is_array() || length.is_array()) {
        throw_argument_type_error(offset.is_array() ? 3 : 4,
                                  "cannot be an array when working on a single string");
    }
    const StringRef inserted = ValuePerRound(replacement).next_string();
    // Taken only now, when no argument can be refused any more.
    StringRef text = binding::Unpack<StringRef>::from(frame, 0);
    return splice(std::move(text), offset.as_int(), length.is_null() ? INT64_MAX : length.as_int(),
                  *inserted);
}

StringRef translate_bytes(const String& text, std::string_view from, std::string_view to) {
    if (from.size() == 1 && !to.empty()) return byte_replacement(from[0], to[0]).apply(text);
    std::array<char, 256> table;
    std::iota(table.begin(), table.end(), 0);
    for (size_t at = 0; at < std::min(from.size(), to.size()); ++at) {
        table[byte_of(from[at])] = to[at];
    }
    const auto translate = [&table](char byte) { return table[byte_of(byte)]; };
    const std::string_view input = text;
    if (std::all_of(input.begin(), input.end(), [&](char byte) { return translate(byte) == byte; }))
        return text;
    StringRef result = String::uninitialized(input.size());
    std::transform(input.begin(), input.end(), result->mutable_data(), translate);
    return result;
}

// Finds the longest key of an array that starts a part of a text.
class PrefixFinder {
public:
    PrefixFinder(const Array& pairs, std::string_view text) : pairs_(pairs) {
        // In a big table, such as one for transliteration, few keys start with a byte that a short text has.
        const ByteSet candidates = text.size() < pairs.size() ? ByteSet(text) : kEveryByte;
        for (const Array::Entry& pair : pairs) {
            if (pair.key.is_int()) {
                note_key(*int_to_string(pair.key.as_int()));
            } else if (const String& key = pair.key.as_string();
                       key.is_empty() || candidates.contains(key.data()[0])) {
                note_key(key);
            }
        }
        probe_ = String::uninitialized(0, longest_);
    }

    struct Match {
        size_t size = 0;
        const Value* replacement = nullptr;
    };

    const ByteSet& first_bytes() const { return first_bytes_; }

    Match longest_at(std::string_view text) {
        for (size_t size = std::min(longest_, text.size()); size >= shortest_; --size) {
            if (!sizes_[size % sizes_.size()] || !last_bytes_.contains(text[size - 1])) continue;
            write_text(probe_->mutable_data(), text.substr(0, size));
            probe_->set_size(size);
            if (const Value* replacement = pairs_.find(*probe_)) return {size, replacement};
        }
        return {};
    }

private:
    void note_key(std::string_view key) {
        if (key.empty()) return function_warning("Ignoring replacement of empty string");
        first_bytes_.add(key.front());
        last_bytes_.add(key.back());
        sizes_.set(key.size() % sizes_.size());
        shortest_ = std::min(shortest_, key.size());
        longest_ = std::max(longest_, key.size());
    }

    const Array& pairs_;
    // These rule out most candidates before the array is asked.
    ByteSet first_bytes_;
    ByteSet last_bytes_;
    std::bitset<256> sizes_;
    size_t shortest_ = SIZE_MAX;
    size_t longest_ = 0;
    StringRef probe_;
};

StringRef translate_pairs(const String& text, const Array& pairs) {
    PrefixFinder finder(pairs, text);
    return rewrite_bytes(text, finder.first_bytes(), [&](StringBuilder& out, size_t at) {
        const auto [size, replacement] = finder.longest_at(text.view().substr(at));
        if (!replacement) {
            out << text.view()[at];
            return at + 1;
        }
        out << *to_string(*replacement);
        return at + size;
    });
}

StringRef translate_one_pair(const String& text, const Array::Entry& pair) {
    const StringRef needle = to_string(pair.key.to_value());
    const StringRef replacement = to_string(pair.value);
    if (needle->is_empty()) function_warning("Ignoring replacement of empty string");
    size_t count = 0;
    return replace_matches(text, text, *needle, *replacement, count);
}

StringRef strtr(const String& text, const Value& from, const String* to) {
    if (!to && !from.is_array()) throw_argument_type_error(2, "must be of type array, string given");
    if (to && from.is_array()) throw_argument_type_error(2, "must be of type string, array given");
    if (text.is_empty()) return text;
    if (to) return translate_bytes(text, from.as_string(), *to);
    const Array& pairs = from.as_array();
    return pairs.size() == 1 ? translate_one_pair(text, *pairs.begin()) : translate_pairs(text, pairs);
}

constexpr Builtin kReplacingFunctions[] = {
    builtin<str_replace<false>>(
        "str_replace(array|string $search, array|string $replace, array|string $subject, "
        "&$count = null): array|string")
        .frameless_in_php(3, 3),
    builtin<str_replace<true>>(
        "str_ireplace(array|string $search, array|string $replace, array|string $subject, "
        "&$count = null): array|string"),
    builtin<substr_replace>("substr_replace(array|string $string, array|string $replace, array|int $offset, "
                            "array|int|null $length = null): array|string"),
    builtin<strtr>("strtr(string $string, array|string $from, ?string $to = null): string")
        .frameless_in_php(2, 3),
};

} // namespace

void add_replacing_functions(Library& library) {
    library.add(kStringsArea, kReplacingFunctions);
}

} // namespace calf
