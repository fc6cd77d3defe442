#pragma once

#include <cstddef>
#include <cstdint>

namespace calf {

class Array;
class String;
struct HeapCell;

enum class CopyKind : uint8_t {
    Separation, // A shared value is copied in order to be changed.
    Rebuild,    // One pass makes a value from all of another, perhaps in the same block.
    Shift,      // The elements or bytes behind a change move up or down.
};

enum class RestoreCause : uint8_t {
    Read,    // The old version is being used.
    Changes, // The newer one has changed too much.
};

// Is told of the work on an array or string that takes time in proportion to its size, before that starts.
// See Core::copy_observer.
class CopyObserver {
public:
    // `count` is in elements or bytes.
    virtual void on_copy(CopyKind kind, const HeapCell& source, size_t count) = 0;
    // For long text that is about to be added to, at a cost that may be amortized.
    virtual void on_growth(const String& text) = 0;
    // Returns a number for the running line, which on_restore() gets if the copy is made after all.
    virtual uint32_t on_deferral() = 0;
    virtual void on_restore(const Array& old, uint32_t site, RestoreCause cause) = 0;

protected:
    ~CopyObserver() = default;
};

// While one lives, what is copied is the engine's own, such as a folded constant or a class's table.
class UnobservedCopies {
public:
    UnobservedCopies();
    UnobservedCopies(const UnobservedCopies&) = delete;
    ~UnobservedCopies();

private:
    CopyObserver* observer_;
};

// These tell the engine's observer, if it has one.
void note_copy(const Array& original);
void note_copy(const String& original);
void note_rebuild(const HeapCell& source, size_t count);
void note_shift(const HeapCell& owner, size_t count);
void note_growth(const String& text);
uint32_t note_deferral(); // 0 with no observer.
void note_restore(const Array& old, uint32_t site, RestoreCause cause);

} // namespace calf
