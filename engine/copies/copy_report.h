#pragma once

#include <cstdint>
#include <string>

// What --copies prints, from the current engine's log.
namespace calf {

void start_logging_copies(bool finds_reasons);
uint64_t copied_bytes();
std::string describe_copies();
std::string describe_copies_as_json();

} // namespace calf
