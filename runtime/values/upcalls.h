#pragma once

#include <cstddef>
#include <string_view>

namespace calf {

class Reference;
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

} // namespace calf
