#include <algorithm>
#include <cstring>
#include <optional>
#include <utility>

#include "runtime/operations/conversions.h"
#include "runtime/values/borrowed_string.h"
#include "vm/general/handlers.h"

namespace calf::general {
namespace {

struct ParsedOffset {
    std::optional<int64_t> number; // Nothing if it is no offset.
    bool has_trailing_data = false;
};

ParsedOffset parse_offset(const Value& offset) {
    if (offset.is_float()) return {float_to_int(offset.as_float())};
    if (!offset.is_string())
        return {offset.type() <= Type::Float ? std::optional(to_int(offset)) : std::nullopt};
    const NumericPrefix prefix = parse_numeric_prefix(offset.as_string());
    return {prefix.number.is_int() ? std::optional(prefix.number.as_int()) : std::nullopt,
            prefix.has_trailing_data};
}

// Nothing, if `quiet`, for a string that is no offset.
std::optional<int64_t> to_offset(const Value& offset, bool quiet) {
    if (offset.is_int()) return offset.as_int();
    const ParsedOffset parsed = parse_offset(offset);
    if (!parsed.number) {
        if (!quiet || !offset.is_string()) refuse_offset(offset, "string");
    } else if (parsed.has_trailing_data) {
        warning("Illegal string offset \"{}\"", offset.as_string());
    } else if (!quiet && !offset.is_string()) {
        warning("String offset cast occurred");
    }
    return parsed.number;
}

// Null if the offset is outside the text. A negative one counts from the end.
const char* find_byte(const String& text, int64_t offset) {
    const auto size = static_cast<int64_t>(text.size());
    if (offset >= size || offset < -size) return nullptr;
    return text.data() + (offset < 0 ? size + offset : offset);
}

// Makes the string in `container` writable, and gives it room for a byte at `offset` if a string can be that
// long.
StringRef prepare_for_byte(Value& container, int64_t offset) {
    BorrowedString borrowed(container);
    StringRef& text = borrowed.text;
    String::separate(text);
    const size_t size = text->size();
    if (std::cmp_less(offset, size)) return text;
    if (text->is_view()) text = String::concat(*text, {});
    const auto position = static_cast<size_t>(offset);
    if (position >= text->capacity() && position < std::min(heap().limit(), String::kMaxSize)) {
        String::append(text, *String::uninitialized(position + 1 - size));
        text->set_size(size);
    }
    return text;
}

void store_byte(String& text, size_t position, char byte) {
    if (position >= std::max(text.size(), text.capacity())) {
        heap().check_room(position + 1);
        fatal_error("String size overflow");
    }
    if (position >= text.size()) {
        std::memset(text.mutable_data() + text.size(), ' ', position - text.size());
        text.set_size(position + 1);
    }
    text.mutable_data()[position] = byte;
}

} // namespace

Value read_string_offset(const String& text, const Value& offset, bool quiet) {
    const std::optional<int64_t> position = to_offset(offset, quiet);
    if (const char* byte = position ? find_byte(text, *position) : nullptr) return String::character(*byte);
    if (quiet) return {};
    warning("Uninitialized string offset {}", *position);
    return String::empty();
}

bool test_string_offset(const Instruction& op, const String& text, const Value& offset) {
    const char* byte = nullptr;
    if (offset.type() <= Type::Float) {
        const int64_t position = to_int(offset);
        if (offset.is_float()) check_precision(offset.as_float(), position);
        byte = find_byte(text, position);
    } else if (offset.is_string()) {
        const Value number = parse_numeric(offset.as_string());
        if (number.is_int()) byte = find_byte(text, number.as_int());
    }
    return op.has(kEmpty) ? byte == nullptr || *byte == '0' : byte != nullptr;
}

void assign_string_offset(Step& step, Value& container) {
    if (!step.has(2)) throw_error("[] operator not supported for strings");
    const int64_t foreseen = step.raw(2).is_undef() ? 0 : parse_offset(step.read(2)).number.value_or(0);
    // The handler of any warning below may replace the string, or move the place that holds it. So only the
    // string is used from here on, and only while one other owner has it.
    const StringRef text = prepare_for_byte(container, foreseen);
    const String::WriteLock lock(*text);
    const auto is_replaced = [&] { return text->refcount != 2; };

    const auto size = static_cast<int64_t>(text->size());
    const int64_t offset = *to_offset(step.read(2), false);
    check_pending();
    if (is_replaced()) return;
    if (offset < -size) {
        warning("Illegal string offset {}", offset);
        return;
    }
    const StringRef converted = to_string(step.read(3)); // A temporary object outlives the warning below.
    const String& replacement = *converted;
    if (is_replaced()) return;
    if (replacement.is_empty()) throw_error("Cannot assign an empty string to a string offset");
    if (replacement.size() > 1) warning("Only the first byte will be assigned to the string offset");
    check_pending();
    if (is_replaced()) return;
    store_byte(*text, offset < 0 ? size + offset : offset, replacement.data()[0]);
    step.set_result(String::character(replacement.data()[0]));
}

void refuse_string_offset_place(Step& step) {
    if (!step.has(2)) throw_error("[] operator not supported for strings");
    const Value& offset = step.read(2);
    const bool is_unset = step.op.opcode == Opcode::FETCH_DIM_UNSET;
    if (is_unset && !parse_offset(offset).number) throw_error("Cannot unset string offsets");
    if (!is_unset || !offset.is_string()) to_offset(offset, false);
    check_pending();
    if (step.op.opcode == Opcode::ASSIGN_DIM_OP)
        throw_error("Cannot use assign-op operators with string offsets");
    const bool is_list = step.op.opcode == Opcode::FETCH_LIST_W;
    switch (is_list ? PlaceUse::Reference : static_cast<PlaceUse>(step.op.extended)) {
    case PlaceUse::Property:
        throw_error("Cannot use string offset as an object");
    case PlaceUse::Reference:
        throw_error("Cannot create references to/from string offsets");
    case PlaceUse::IncDec:
        throw_error("Cannot increment/decrement string offsets");
    default:
        throw_error("Cannot use string offset as an array");
    }
}

} // namespace calf::general
