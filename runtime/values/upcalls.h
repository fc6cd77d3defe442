#pragma once

#include <cstddef>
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

// Coerces `value` for a store through a typed reference, or throws PHP's TypeError.
void check_reference_type(const Reference& reference, Value& value, bool strict_types);

// Called before a shared value is copied in order to be changed.
void note_copy(const Array& original);
void note_copy(const String& original);

} // namespace calf
