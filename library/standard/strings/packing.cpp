#include <algorithm>
#include <array>
#include <bit>
#include <climits>
#include <utility>

#include "library/standard/strings/tables.h"
#include "library/standard/strings/text.h"
#include "library/text/recent_strings.h"
#include "runtime/limits/interrupts.h"
#include "runtime/operations/conversions.h"
#include "runtime/values/heap_vector.h"
#include "runtime/values/string_builder.h"

namespace calf {
namespace {

constexpr int64_t kStar = -1; // The count of a "*".

struct NumberFormat {
    enum Kind : uint8_t { kSigned, kUnsigned, kFloat };

    char code;
    uint8_t size;
    Kind kind;
    std::endian order = std::endian::native;

    // How far the byte at `index` is shifted in the number.
    unsigned shift_of(unsigned index) const {
        return 8 * (order == std::endian::little ? index : size - 1 - index);
    }
};

const NumberFormat* find_number_format(char code) {
    using enum NumberFormat::Kind;
    using enum std::endian;
    static constexpr NumberFormat kFormats[] = {
        {'C', 1, kUnsigned},
        {'n', 2, kUnsigned, big},
        {'N', 4, kUnsigned, big},
        {'J', 8, kUnsigned, big},
        {'v', 2, kUnsigned, little},
        {'V', 4, kUnsigned, little},
        {'P', 8, kUnsigned, little},
        {'c', 1, kSigned},
        {'s', 2, kSigned},
        {'i', 4, kSigned},
        {'l', 4, kSigned},
        {'q', 8, kSigned},
        {'S', 2, kUnsigned},
        {'I', 4, kUnsigned},
        {'L', 4, kUnsigned},
        {'Q', 8, kUnsigned},
        {'f', 4, kFloat},
        {'g', 4, kFloat, little},
        {'G', 4, kFloat, big},
        {'d', 8, kFloat},
        {'e', 8, kFloat, little},
        {'E', 8, kFloat, big},
    };
    static constexpr auto kOrdinals = [] {
        std::array<uint8_t, UCHAR_MAX + 1> ordinals{};
        for (uint8_t ordinal = 0; const NumberFormat& format : kFormats) {
            ordinals[byte_of(format.code)] = ++ordinal;
        }
        return ordinals;
    }();
    const uint8_t ordinal = kOrdinals[byte_of(code)];
    return ordinal == 0 ? nullptr : &kFormats[ordinal - 1];
}

bool is_text_code(char code) {
    return code == 'a' || code == 'A' || code == 'Z';
}

bool is_hex_code(char code) {
    return code == 'h' || code == 'H';
}

// A code and its count, such as "n2".
struct Item {
    char code = '\0';
    int64_t count = 1;
    const NumberFormat* number = nullptr;

    void refuse_star() {
        if (count != kStar) return;
        function_warning("Type {}: '*' ignored", code);
        count = 1;
    }
    // Where the hex digit at `index` goes in its byte.
    unsigned nibble_shift(size_t index) const { return (index % 2 == 0) == (code == 'H') ? 4 : 0; }
};

// Into a fresh `item`, where it stands: copying one whose fields were just stored makes the processor wait.
void take_item(std::string_view& format, Item& item) {
    item.code = format.front();
    item.number = find_number_format(item.code);
    size_t at = 1;
    if (peek_at(format, at) == '*') {
        item.count = kStar;
        ++at;
    } else if (is_digit(peek_at(format, at))) {
        for (item.count = 0; is_digit(peek_at(format, at)); ++at) {
            item.count = std::min<int64_t>(item.count * 10 + (format[at] - '0'), UINT32_MAX);
        }
    }
    format.remove_prefix(at);
}

// Gives each "*" its count, and checks that the values suffice before anything is packed.
HeapVector<Item> plan_packing(std::string_view format, Arguments values) {
    HeapVector<Item> items;
    items.reserve(format.size());
    size_t used = 0;
    while (!format.empty()) {
        Item& item = items.emplace_back();
        take_item(format, item);
        if (item.number) {
            if (item.count == kStar) item.count = static_cast<int64_t>(values.size() - used);
            used += item.count;
            if (used > values.size()) throw_value_error("Type {}: too few arguments", item.code);
        } else if (is_text_code(item.code) || is_hex_code(item.code)) {
            if (used == values.size()) throw_value_error("Type {}: not enough arguments", item.code);
            Value& value = values[used++];
            if (item.count == kStar) {
                value = to_string(value);
                item.count = static_cast<int64_t>(value.as_string().size()) + (item.code == 'Z' ? 1 : 0);
            }
        } else if (item.code == 'x' || item.code == 'X' || item.code == '@') {
            item.refuse_star();
        } else {
            throw_value_error("Type {}: unknown format code", item.code);
        }
    }
    if (used < values.size()) function_warning("{} arguments unused", values.size() - used);
    return items;
}

size_t packed_size(const HeapVector<Item>& items) {
    int64_t size = 0;
    for (const Item& item : items) {
        if (item.code == 'X') {
            if (item.count > size) function_warning("Type X: outside of string");
            size = std::max<int64_t>(size - item.count, 0);
        } else if (item.code == '@') {
            size = item.count;
        } else {
            size += is_hex_code(item.code) ? (item.count + 1) / 2
                                           : item.count * (item.number ? item.number->size : 1);
        }
        if (size > INT_MAX) throw_value_error("Type {}: integer overflow in format string", item.code);
    }
    return size;
}

void pack_number(StringBuilder& out, const NumberFormat& format, const Value& value) {
    uint64_t bits = 0;
    if (format.kind != NumberFormat::kFloat) {
        bits = to_int(value);
    } else if (format.size == sizeof(float)) {
        bits = std::bit_cast<uint32_t>(static_cast<float>(to_float(value)));
    } else {
        bits = std::bit_cast<uint64_t>(to_float(value));
    }
    if (format.order == std::endian::big) bits = __builtin_bswap64(bits << (64 - 8 * format.size));
    if (std::endian::native == std::endian::big) bits = __builtin_bswap64(bits);
    out << std::string_view(reinterpret_cast<const char*>(&bits), format.size);
}

void pack_text(StringBuilder& out, const Item& item, std::string_view text) {
    text = text.substr(0, item.code == 'Z' ? std::max<int64_t>(item.count - 1, 0) : item.count);
    out << text;
    out.append_repeated(item.code == 'A' ? ' ' : '\0', item.count - text.size());
}

void pack_hex(StringBuilder& out, const Item& item, std::string_view digits) {
    if (digits.size() < static_cast<size_t>(item.count)) {
        function_warning("Type {}: not enough characters in string", item.code);
    }
    digits = digits.substr(0, item.count);
    int byte = 0;
    for (size_t at = 0; at < digits.size(); ++at) {
        const int nibble = hex_digit_value(digits[at]);
        if (nibble < 0)
            function_warning("Type {}: illegal hex digit {}", item.code, until_nul(digits.substr(at, 1)));
        byte |= std::max(nibble, 0) << item.nibble_shift(at);
        if (at % 2 == 1 || at + 1 == digits.size()) out << static_cast<char>(std::exchange(byte, 0));
    }
}

void move_end(StringBuilder& out, const Item& item) {
    check_interrupt(); // A short format can move to and fro over many megabytes.
    const auto size = static_cast<int64_t>(out.size());
    const int64_t end = item.code == '@' ? item.count : size + (item.code == 'x' ? item.count : -item.count);
    if (end > size) {
        out.append_repeated('\0', end - size);
    } else {
        out.truncate(std::max<int64_t>(end, 0));
    }
}

StringRef php_pack(std::string_view format, Arguments values) {
    const HeapVector<Item> items = plan_packing(format, values);
    StringBuilder out(packed_size(items));
    auto value = values.begin();
    for (const Item& item : items) {
        if (item.number) {
            for (int64_t index = 0; index < item.count; ++index) {
                pack_number(out, *item.number, *value++);
            }
        } else if (is_text_code(item.code)) {
            pack_text(out, item, *to_string(*value++));
        } else if (is_hex_code(item.code)) {
            pack_hex(out, item, *to_string(*value++));
        } else {
            move_end(out, item);
        }
    }
    return out.take();
}

Value unpack_number(const NumberFormat& format, std::string_view bytes) {
    uint64_t bits = 0;
    for (unsigned index = 0; index < format.size; ++index) {
        bits |= uint64_t{byte_of(bytes[index])} << format.shift_of(index);
    }
    if (format.kind == NumberFormat::kFloat) {
        return format.size == sizeof(float) ? std::bit_cast<float>(static_cast<uint32_t>(bits))
                                            : std::bit_cast<double>(bits);
    }
    const unsigned extended = format.kind == NumberFormat::kSigned ? 64 - 8 * format.size : 0;
    return static_cast<int64_t>(bits << extended) >> extended;
}

// Each method that returns a bool returns false, after a warning, if the data is too short.
class Unpacker {
public:
    explicit Unpacker(std::string_view data) : rest_(data), data_(data) {}

    bool read(Item& item, std::string_view name) {
        if (item.number || item.code == 'x') return read_repeated(item, name);
        if (is_text_code(item.code)) return read_text(item, name);
        if (is_hex_code(item.code)) return read_hex(item, name);
        if (item.code != 'X' && item.code != '@')
            throw_value_error("Invalid format type {}", until_nul({&item.code, 1}));
        if (item.code == 'X') item.refuse_star();
        seek(item);
        return true;
    }

    ArrayRef take_fields() { return fields_ ? std::move(fields_) : Array::empty(); }

private:
    static constexpr size_t kUsualFieldCount = 4;

    bool has_bytes(const Item& item, int64_t size) const {
        if (size <= static_cast<int64_t>(rest_.size())) return true;
        function_warning("Type {}: not enough input values, need {} values but only {} {} provided",
                         item.code, size, rest_.size(), rest_.size() == 1 ? "was" : "were");
        return false;
    }

    std::string_view take(size_t size) {
        const std::string_view bytes = rest_.substr(0, size);
        rest_.remove_prefix(bytes.size());
        return bytes;
    }

    // A field that is repeated, or has no name, is numbered from 1.
    void store(std::string_view name, std::optional<int64_t> ordinal, Value value) {
        if (!fields_)
            fields_ = name.empty() ? Array::make(kUsualFieldCount) : Array::make_hash(kUsualFieldCount);
        if (name.empty()) return fields_->set(ordinal.value_or(1), std::move(value));
        const StringRef key = ordinal ? String::concat(name, *int_to_string(*ordinal)) : recent_string(name);
        fields_->set(*key, std::move(value));
    }

    bool read_repeated(const Item& item, std::string_view name) {
        const int64_t size = item.number ? item.number->size : 1;
        const int64_t count = item.count == kStar ? static_cast<int64_t>(rest_.size()) / size : item.count;
        for (int64_t ordinal = 1; ordinal <= count; ++ordinal) {
            if (!has_bytes(item, size)) return false;
            const std::string_view bytes = take(size);
            if (!item.number) continue;
            store(name, item.count == 1 ? std::nullopt : std::optional(ordinal),
                  unpack_number(*item.number, bytes));
        }
        return true;
    }

    bool read_text(const Item& item, std::string_view name) {
        if (!has_bytes(item, item.count)) return false;
        std::string_view text = take(item.count == kStar ? rest_.size() : item.count);
        if (item.code == 'Z') text = until_nul(text);
        if (item.code == 'A')
            text = text.substr(0, text.find_last_not_of(std::string_view(" \t\r\n\0", 5)) + 1);
        store(name, {}, String::make(text));
        return true;
    }

    bool read_hex(const Item& item, std::string_view name) {
        const size_t count = item.count == kStar ? rest_.size() * 2 : item.count;
        if (!has_bytes(item, static_cast<int64_t>(count + 1) / 2)) return false;
        StringRef digits = String::uninitialized(count);
        char* out = digits->mutable_data();
        for (size_t at = 0; at < count; ++at) {
            out[at] = kLowerHexDigits[(byte_of(rest_[at / 2]) >> item.nibble_shift(at)) & 15];
        }
        store(name, {}, std::move(digits));
        // After a "*", PHP steps one byte back rather than to the end.
        rest_ = data_.substr(item.count == kStar ? std::max<int64_t>(position() - 1, 0)
                                                 : position() + (count + 1) / 2);
        return true;
    }

    int64_t position() const { return static_cast<int64_t>(data_.size() - rest_.size()); }

    void seek(const Item& item) {
        check_interrupt();           // A short format can read the data many times over.
        if (item.count == 0) return; // Even for "@0", in PHP.
        const int64_t target = item.code == '@' ? item.count : position() - item.count;
        const bool is_past_end = target > static_cast<int64_t>(data_.size());
        if (is_past_end || item.count == kStar) function_warning("Type {}: outside of string", item.code);
        if (!is_past_end) rest_ = data_.substr(std::max<int64_t>(target, 0));
    }

    std::string_view rest_;
    std::string_view data_;
    ArrayRef fields_; // Made for the first, whose key suggests the kind.
};

OrFalse<ArrayRef> php_unpack(std::string_view format, std::string_view data, int64_t offset) {
    constexpr size_t kLongestName = 200;
    if (static_cast<uint64_t>(offset) > data.size())
        throw_argument_value_error(3, "must be contained in argument #2 ($data)");
    Unpacker unpacker(data.substr(offset));
    while (!format.empty()) {
        Item item;
        take_item(format, item);
        if (item.count > INT_MAX) {
            function_warning("Type {}: integer overflow", item.code);
            return {};
        }
        const std::string_view name = {format.begin(), std::find(format.begin(), format.end(), '/')};
        format.remove_prefix(std::min(name.size() + 1, format.size()));
        if (!unpacker.read(item, name.substr(0, kLongestName))) return {};
    }
    return unpacker.take_fields();
}

constexpr Builtin kPackingFunctions[] = {
    builtin<php_pack>("pack(string $format, mixed ...$values): string"),
    builtin<php_unpack>("unpack(string $format, string $string, int $offset = 0): array|false"),
};

} // namespace

void add_packing_functions(Library& library) {
    library.add(kStringsArea, kPackingFunctions);
}

} // namespace calf
