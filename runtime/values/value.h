#pragma once

#include <concepts>
#include <cstdint>
#include <new>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "runtime/values/heap_cell.h"
#include "runtime/values/string.h"

namespace calf {

class Reference;
struct Property;

using ArrayRef = Ref<Array>;
using ObjectRef = Ref<Object>;

// A PHP value: 8 bytes of payload, a tag, and 4 bytes that belong to whatever holds the value and that
// copies leave alone. It owns one count on a refcounted payload.
class Value {
public:
    Value() : type_(Type::Null) {}
    Value(std::nullptr_t) : type_(Type::Null) {}
    template <std::same_as<bool> Bool>
    Value(Bool flag) : type_(flag ? Type::True : Type::False) {}
    template <std::integral Int>
    requires(!std::same_as<Int, bool> && !std::same_as<Int, char>) Value(Int number) : type_(Type::Int) {
        payload_.integer = static_cast<int64_t>(number);
    }
    Value(double number) : type_(Type::Float) { payload_.real = number; }
    Value(std::string_view text) : Value(String::make(text)) {}
    Value(const std::string& text) : Value(String::make(text)) {}
    Value(const char* text) : Value(String::make(text)) {}

    // Shares a string, array, object, resource or reference.
    template <std::derived_from<HeapCell> Cell>
    Value(const Cell& cell) : type_(Cell::kType) {
        cell.retain();
        payload_.cell = const_cast<Cell*>(&cell);
    }
    // `cell` must not be empty.
    template <typename Cell>
    Value(Ref<Cell> cell) : type_(Cell::kType) {
        payload_.cell = cell.leak();
    }

    static Value undef() { return Value(Type::Undef); }
    static Value indirect(Value* place) {
        Value result(Type::Indirect);
        result.payload_.place = place;
        return result;
    }

    Value(const Value& other) : payload_(other.payload_), type_(other.type_) {
        if (is_counted()) payload_.cell->retain();
    }
    // Leaves `other` null.
    [[gnu::always_inline]] Value(Value&& other) noexcept : payload_(other.payload_), type_(other.type_) {
        other.type_ = Type::Null;
    }
    ~Value() {
        if (is_counted()) payload_.cell->release();
    }
    // Replaces this value even if it is a reference. The old value is released last, as PHP does it.
    Value& operator=(Value other) noexcept {
        std::swap(payload_, other.payload_);
        std::swap(type_, other.type_);
        return *this;
    }

    // Leaves null, and then releases what it held.
    [[gnu::always_inline]] void clear() noexcept {
        const bool was_counted = is_counted();
        type_ = Type::Null;
        if (was_counted) payload_.cell->release();
    }

    Type type() const { return type_; }
    bool is_undef() const { return type_ == Type::Undef; }
    bool is_null() const { return type_ == Type::Null; }
    bool is_set() const { return type_ > Type::Null; }
    bool is_false() const { return type_ == Type::False; }
    bool is_true() const { return type_ == Type::True; }
    bool is_bool() const { return is_false() || is_true(); }
    bool is_int() const { return type_ == Type::Int; }
    bool is_float() const { return type_ == Type::Float; }
    bool is_number() const { return is_int() || is_float(); }
    bool is_indirect() const { return type_ == Type::Indirect; }
    bool is_string() const { return type_ == Type::String; }
    bool is_array() const { return type_ == Type::Array; }
    bool is_object() const { return type_ == Type::Object; }
    bool is_resource() const { return type_ == Type::Resource; }
    bool is_reference() const { return type_ == Type::Reference; }
    // A reference that binds names, as `=&` does, and is not a box that an extension merely shares.
    bool is_binding() const;
    bool is_counted() const { return type_ >= Type::String; }
    bool holds(const HeapCell& cell) const { return is_counted() && payload_.cell == &cell; }

    int64_t as_int() const { return payload_.integer; }
    double as_float() const { return payload_.real; }
    Value* as_indirect() const { return payload_.place; }
    const String& as_string() const { return *payload_.string; }
    // Restores an outdated version, which can pass the memory limit.
    inline const Array& as_array() const;
    // Perhaps outdated: then only its size and flags hold, and it seems to have no elements.
    const Array& peek_array() const { return *payload_.array; }
    Object& as_object() const { return *payload_.object; }
    Reference& as_reference() const { return *payload_.reference; }
    HeapCell& as_cell() const { return *payload_.cell; }
    template <std::derived_from<HeapCell> Cell>
    Cell& as() const {
        return static_cast<Cell&>(*payload_.cell);
    }

    // Moves the payload out, and leaves null.
    template <std::derived_from<HeapCell> Cell>
    Ref<Cell> take() {
        type_ = Type::Null;
        return Ref<Cell>::adopt(&as<Cell>());
    }

    // The value behind a reference, or this value.
    const Value& deref() const;
    Value& deref();
    // The same for a value that is no longer needed.
    Value unwrapped() && { return is_reference() ? Value(deref()) : std::move(*this); }
    // As deref(), but a reference that something else holds too stays one: how array elements are copied.
    const Value& deref_if_sole() const;
    // Turns this value into a reference to what it held, if it is not one. Undef becomes null.
    Reference& make_reference();
    // Before a write to an element or property: leaves a merely shared box, and keeps a copy of its value.
    Value& leave_shared_box();
    // This array, for any change at all: copied first if it is shared.
    inline Array& array_for_write();
    // This array, for a few changes through its own methods. If it is shared, the copy may be deferred, which
    // outdates every `const Array&` to it.
    inline Array& array_for_edit(size_t change_count = 1);

    // Raw access for the VM and containers. These neither retain nor release.
    [[gnu::always_inline]] void set_bits(const Value& other) {
        payload_ = other.payload_;
        type_ = other.type_;
    }
    template <std::derived_from<HeapCell> Cell>
    [[gnu::always_inline]] void set_bits(const Cell& cell) {
        payload_.cell = const_cast<Cell*>(&cell);
        type_ = Cell::kType;
    }
    // For a value that is an int.
    [[gnu::always_inline]] void replace_int(int64_t number) { payload_.integer = number; }
    [[gnu::always_inline]] void set_type(Type type) { type_ = type; }
    // Stores into memory that holds nothing to release.
    void initialize(Value value) {
        set_bits(value);
        value.type_ = Type::Null;
    }
    const void* raw_pointer() const { return payload_.pointer; }
    void set_raw_pointer(const void* pointer) { payload_.pointer = pointer; }

private:
    explicit Value(Type type) : type_(type) {}
    void separate_array();
    void replace_array_for_edit(size_t change_count);
    void unbox();

    union Payload {
        int64_t integer;
        double real;
        HeapCell* cell;
        String* string;
        Array* array;
        Object* object;
        Reference* reference;
        Value* place;
        const void* pointer;
    };

    Payload payload_{};
    // Compilers read an aligned byte with a wider load, which must wait for a byte store to reach the cache.
    [[maybe_unused]] uint8_t misalignment_;
    Type type_;

public:
    uint32_t aux; // A bucket's next link, a foreach position, or a property's state.
};

static_assert(sizeof(Value) == 16);

// The box that the names bound by `=&` share. Its value is never Undef or another reference.
// Extensions know it as a zval, and may merely share one between elements: see docs/extensions.md.
class Reference : public HeapCell {
public:
    static constexpr Type kType = Type::Reference;
    enum Flag : uint8_t {
        kCopyOnWrite = 1,   // Merely shared. It then passes for typed, so that no fast path writes to it.
        kSoleReference = 2, // An extension called it a reference while it had one owner.
        kHasFace = 4,       // An extension has seen it.
    };

    static Ref<Reference> make(Value initial);

    // Stores as `$x = ...` does: checked and coerced when typed properties hold this reference.
    void assign(Value new_value, bool strict_types = false);

    // The typed properties that hold this reference, once for each slot.
    bool is_typed() const { return type_sources != nullptr; }
    void add_type_source(const Property& property);
    void remove_type_source(const Property& property) noexcept;

    bool is_copy_on_write() const { return (flags & kCopyOnWrite) != 0; }

    void free() noexcept;

    Value value; // Its `aux` is this cell's id in Core::references.
    std::vector<const Property*>* type_sources = nullptr;

private:
    explicit Reference(Value initial) : HeapCell(kType), value(std::move(initial)) {}
};

// A branch, which is predicted, is quicker here than a conditional move.
inline const Value& Value::deref() const {
    if (is_reference()) [[unlikely]] {
        return payload_.reference->value;
    }
    return *this;
}

inline Value& Value::deref() {
    return const_cast<Value&>(std::as_const(*this).deref());
}

inline const Value& Value::deref_if_sole() const {
    if (!is_reference()) return *this;
    return payload_.cell->is_shared() && is_binding() ? *this : payload_.reference->value;
}

inline bool Value::is_binding() const {
    return is_reference() && !payload_.reference->is_copy_on_write();
}

inline Value& Value::leave_shared_box() {
    if (is_reference() && !is_binding()) [[unlikely]] {
        unbox();
    }
    return *this;
}

} // namespace calf
