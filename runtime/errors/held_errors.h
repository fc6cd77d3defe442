#pragma once

#include <functional>

// No error handler may see a half-compiled file or a half-linked class, so their warnings wait.
namespace calf {

// Runs `work`, and keeps what it reports for later. If it throws or fails, that is reported at once.
void hold_errors_during(const std::function<void()>& work);
// Does nothing inside hold_errors_during().
void report_held_errors();

} // namespace calf
