#include <charconv>
#include <utility>

#include "library/json/json.h"
#include "library/json/strings.h"
#include "library/text/recent_strings.h"
#include "runtime/classes/instances.h"
#include "runtime/errors/errors.h"
#include "runtime/operations/conversions.h"
#include "runtime/values/ascii.h"
#include "runtime/values/digits.h"
#include "runtime/values/heap_vector.h"

namespace calf::json {
namespace {

// A recursive descent. It relies on the NUL after the text to stop every scan, and an error skips to there.
class Decoder {
public:
    Decoder(const String& text, int64_t flags, int64_t max_depth)
        : cursor_(text.c_str()),
          end_(cursor_ + text.size()),
          flags_(flags),
          depth_left_(max_depth),
          strings_(flags) {
        pending_.reserve(kUsualPendingCount);
    }

    Result run() {
        Value result = read_value();
        skip_space();
        if (cursor_ != end_) reject_token();
        return {error_ == Error::None ? std::move(result) : Value(), error_};
    }

private:
    static constexpr size_t kUsualPendingCount = 32;
    // A larger array grows a batch at a time, so that it is never held twice.
    static constexpr size_t kLargestBatch = 2048;

    void skip_space() {
        while (*cursor_ <= ' ' &&
               (*cursor_ == ' ' || *cursor_ == '\n' || *cursor_ == '\r' || *cursor_ == '\t')) {
            ++cursor_;
        }
    }

    bool accept(char punctuation) {
        skip_space();
        if (*cursor_ != punctuation) return false;
        ++cursor_;
        return true;
    }

    void fail(Error error) {
        if (error_ == Error::None) error_ = error;
        cursor_ = end_;
    }

    std::string_view read_string() {
        std::string_view text;
        if (const Error error = strings_.read(cursor_, text); error != Error::None) fail(error);
        return text;
    }

    // What is wrong within a token counts before its being out of place.
    void reject_token() {
        if (cursor_ == end_) return fail(Error::Syntax);
        if (static_cast<unsigned char>(*cursor_) < ' ') return fail(Error::ControlCharacter);
        if (utf8_length(cursor_) == 0) return fail(Error::Utf8);
        if (*cursor_ == '"') read_string();
        fail(Error::Syntax);
    }

    Value read_value() {
        skip_space();
        switch (*cursor_) {
        case '"':
            return String::make(read_string());
        case '[':
            return read_list();
        case '{':
            return read_object();
        default:
            return is_digit(cursor_[*cursor_ == '-' ? 1 : 0]) ? read_number() : read_word();
        }
    }

    bool accept_word(std::string_view word) {
        if (!std::string_view(cursor_, end_).starts_with(word)) return false;
        cursor_ += word.size();
        return true;
    }

    Value read_word() {
        if (accept_word("true")) return true;
        if (accept_word("false")) return false;
        if (accept_word("null")) return {};
        reject_token();
        return {};
    }

    static const char* after_digits(const char* at) {
        while (is_digit(*at)) {
            ++at;
        }
        return at;
    }

    Value read_number() {
        const Digits plain = leading_digits({cursor_, end_});
        const char after = cursor_[plain.count];
        if (plain.count != 0 && *cursor_ != '0' && (after == ',' || after == '}' || after == ']')) {
            cursor_ += plain.count;
            return plain.number;
        }
        const char* start = cursor_;
        const char* digits = *start == '-' ? start + 1 : start;
        const char* integer_end = *digits == '0' ? digits + 1 : after_digits(digits);
        cursor_ = integer_end;
        if (cursor_[0] == '.' && is_digit(cursor_[1])) cursor_ = after_digits(cursor_ + 1);
        if (to_lower(*cursor_) == 'e') {
            const char* exponent = cursor_ + (cursor_[1] == '+' || cursor_[1] == '-' ? 2 : 1);
            if (is_digit(*exponent)) cursor_ = after_digits(exponent);
        }

        const std::string_view text(start, cursor_);
        if (cursor_ == integer_end) {
            int64_t integer = 0;
            if (std::from_chars(start, cursor_, integer).ec == std::errc()) return integer;
            if (flags_ & kBigintAsString) return text;
        }
        return parse_numeric(text);
    }

    // Reads what is between the brackets onto pending_, so that a small array can be made at its final size.
    template <typename ReadItem>
    void read_items(char closing, char other_closing, ReadItem read_item) {
        if (--depth_left_ <= 0) return fail(Error::Depth);
        check_native_stack();
        ++cursor_;
        skip_space();
        if (*cursor_ != closing && *cursor_ != other_closing) {
            do {
                read_item();
            } while (accept(','));
        }
        if (*cursor_ == other_closing) return fail(Error::StateMismatch);
        if (!accept(closing)) reject_token();
        ++depth_left_;
    }

    Value read_list() {
        const size_t first = pending_.size();
        ArrayRef list;
        read_items(']', '}', [&] {
            pending_.push_back(read_value());
            if (pending_.size() - first == kLargestBatch) take_elements(first, list);
        });
        if (pending_.size() != first) take_elements(first, list);
        return list ? std::move(list) : Array::empty();
    }

    void take_elements(size_t first, ArrayRef& list) {
        if (!list) list = Array::make(pending_.size() - first);
        for (size_t index = first; index < pending_.size(); ++index) {
            list->append(std::move(pending_[index]));
        }
        pending_.resize(first);
    }

    Value read_object() {
        const size_t first = pending_.size();
        ArrayRef members;
        read_items('}', ']', [&] {
            read_member();
            if (pending_.size() - first < kLargestBatch) return;
            // It stays packed for as long as its keys allow.
            if (!members && (flags_ & kObjectAsArray)) members = Array::make();
            take_members(first, members);
        });
        if (pending_.size() != first) take_members(first, members);
        if (flags_ & kObjectAsArray) return members ? std::move(members) : Array::empty();

        ObjectRef object = make_std_object();
        object->dynamic_properties = std::move(members);
        return object;
    }

    void read_member() {
        skip_space();
        if (*cursor_ != '"') return reject_token();
        const std::string_view name = read_string();
        const bool is_bad_property = !(flags_ & kObjectAsArray) && name.starts_with('\0');
        pending_.emplace_back(recent_string(name));
        if (!accept(':')) reject_token();
        pending_.push_back(read_value());
        if (is_bad_property) fail(Error::InvalidPropertyName);
    }

    void take_members(size_t first, ArrayRef& members) {
        if (!members) members = Array::make_hash((pending_.size() - first) / 2);
        for (size_t index = first; index < pending_.size(); index += 2) {
            const String& name = pending_[index].as_string();
            members->set(flags_ & kObjectAsArray ? ArrayKey(name) : ArrayKey::verbatim(name),
                         std::move(pending_[index + 1]));
        }
        pending_.resize(first);
    }

    const char* cursor_;
    const char* end_;
    int64_t flags_;
    int64_t depth_left_;
    Error error_ = Error::None;
    StringReader strings_;
    HeapVector<Value> pending_;
};

} // namespace

Result decode(const String& text, int64_t flags, int64_t max_depth) {
    return Decoder(text, flags, max_depth).run();
}

} // namespace calf::json
