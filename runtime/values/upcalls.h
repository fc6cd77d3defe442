#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>

namespace calf {

class Array;
class Reference;
class String;
class Value;

// What values ask of the rooms above them, which define these. Object::make() and Object::free() are two
// more.

// Each ends the script with a fatal error.
[[noreturn]] void fail_on_memory_limit(size_t limit, size_t wanted);
[[noreturn]] void fail_to_allocate(std::string_view message);
// Throws PHP's Error for an array whose next index would pass PHP_INT_MAX.
[[noreturn]] void refuse_append();

// About how many bytes garbage cycles hold. It frees nothing, but makes a collection due.
size_t collectable_bytes() noexcept;

// Coerces `value` for a store through a typed reference, or throws PHP's TypeError.
void check_reference_type(const Reference& reference, Value& value, bool strict_types);

// Called before a shared value is copied in order to be changed.
void note_copy(const Array& original);
void note_copy(const String& original);

struct SourceLine {
    const String* file = nullptr;
    uint32_t line = 0;
};

enum class RestoreCause : uint8_t {
    Read,    // The old version is being used.
    Changes, // The newer one has changed too much.
};

// Where the running code is, if copies are being logged.
SourceLine note_deferral();
// Called before a deferred copy is made after all.
void note_restore(const Array& old, SourceLine written_at, RestoreCause cause);

} // namespace calf
