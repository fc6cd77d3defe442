#pragma once

#include <concepts>
#include <cstddef>
#include <cstdint>
#include <type_traits>
#include <utility>

namespace calf {

class Array;

// The order matters: everything from String on is refcounted, and everything from Object on has an
// identity or a lifetime that a script can observe.
enum class Type : uint8_t {
    Undef, // An unset variable, an uninitialized property or a hole in an array.
    Null,
    False,
    True,
    Int,
    Float,
    Indirect, // Only in temporaries: points at the place that a write fetch found.
    String,
    Array,
    Object,
    Resource,
    Reference,
    Internal, // Only in temporaries: engine state, such as a foreach over an object.
};

// What the cycle collector knows of a cell. It looks only at the objects and references that are new, and at
// the cells that have lost a count since it last found them alive.
enum class Color : uint8_t {
    New, // Or never seen, or of no interest, as a string is.
    Alive,
    Touched, // It was Alive, and has lost a count.
    // These two exist only during a collection.
    Suspect,
    AwaitingDestructor,
};

// The header of every refcounted value.
struct HeapCell {
    explicit HeapCell(Type cell_type) : type(cell_type) {}
    HeapCell(const HeapCell&) = delete;
    HeapCell& operator=(const HeapCell&) = delete;

    bool is_shared() const { return refcount > 1; }
    [[gnu::always_inline]] void retain() const { ++refcount; }
    void release() const noexcept {
        if (drop_count()) destroy();
    }
    // Returns whether that was the last.
    [[gnu::always_inline]] bool drop_count() const noexcept {
        if (--refcount == 0) return true;
        note_lost_count();
        return false;
    }
    // For a cell that is shared.
    [[gnu::always_inline]] void drop_shared_count() const noexcept {
        --refcount;
        note_lost_count();
    }
    [[gnu::always_inline]] void note_lost_count() const noexcept {
        if (color == Color::Alive) [[unlikely]] {
            touch();
        }
    }
    // Has the next collection start from this cell too.
    [[gnu::cold]] void touch() const noexcept;

    // Frees the cell. A PHP destructor may run; what it throws is left pending in the Core.
    void destroy() const noexcept;

    mutable uint32_t refcount = 1;
    Type type;
    mutable uint8_t flags = 0; // Each kind of cell defines its own.
    mutable Color color = Color::New;
    mutable uint8_t visits = 0; // RecursionGuard's.
};

// Holds one count on a cell, or nothing.
template <typename T>
class Ref {
public:
    Ref() = default;
    Ref(std::nullptr_t) {}
    Ref(const T& cell) : cell_(const_cast<T*>(&cell)) { cell.retain(); }
    Ref(const Ref& other) : cell_(other.cell_) {
        if (cell_) cell_->retain();
    }
    Ref(Ref&& other) noexcept : cell_(other.leak()) {}
    template <std::derived_from<T> Derived>
    Ref(Ref<Derived>&& other) noexcept : cell_(other.leak()) {}
    ~Ref() {
        if (cell_) cell_->release();
    }

    Ref& operator=(Ref other) noexcept {
        std::swap(cell_, other.cell_);
        return *this;
    }

    // Takes over a count that the caller holds.
    static Ref adopt(T* cell) {
        Ref result;
        result.cell_ = cell;
        return result;
    }
    // Adds a count, unless `cell` is null.
    static Ref share(const T* cell) { return cell ? Ref(*cell) : Ref(); }
    // Hands the count to the caller.
    T* leak() { return std::exchange(cell_, nullptr); }

    // An array that this gives may be outdated. One that the operators give is not.
    T* get() const { return cell_; }
    T& operator*() const { return *operator->(); }
    T* operator->() const {
        if constexpr (std::is_same_v<T, Array>) cell_->prepare_to_read();
        return cell_;
    }
    explicit operator bool() const { return cell_ != nullptr; }

private:
    T* cell_ = nullptr;
};

// Marks a cell while a recursive walk is inside it. Each kind of walk has its own mark, so that a
// var_dump inside a jsonSerialize sees no false cycle.
class RecursionGuard {
public:
    enum Walk : uint8_t { kGeneral = 1, kCompare = 2, kDump = 4, kExport = 8, kJson = 16 };

    explicit RecursionGuard(const HeapCell& cell, Walk walk = kGeneral)
        : cell_(cell), walk_(walk), is_recursive_((cell.visits & walk) != 0) {
        cell.retain();
        cell.visits |= walk;
    }
    RecursionGuard(const RecursionGuard&) = delete;
    ~RecursionGuard() {
        if (!is_recursive_) cell_.visits &= ~walk_;
        cell_.release();
    }

    bool is_recursive() const { return is_recursive_; }

private:
    const HeapCell& cell_;
    Walk walk_;
    bool is_recursive_;
};

} // namespace calf
