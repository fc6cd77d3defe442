#include "runtime/limits/spare_stack.h"

#include <ucontext.h>

#include <cstdint>
#include <memory>

#include "runtime/values/core.h"

namespace calf {
namespace {

// What the library takes before it recurses, and a signal handler of the host's.
constexpr size_t kBaseStackBytes = size_t{256} << 10;

// makecontext() passes only ints.
thread_local const std::function<void()>* work_on_spare_stack = nullptr;

void run_on_spare_stack(size_t size, const std::function<void()>& work) {
    const auto stack = std::make_unique_for_overwrite<char[]>(size);
    ucontext_t caller;
    ucontext_t callee;
    getcontext(&callee);
    callee.uc_stack = {.ss_sp = stack.get(), .ss_size = size};
    callee.uc_link = &caller;
    work_on_spare_stack = &work;
    makecontext(
        &callee, [] { (*work_on_spare_stack)(); }, 0);
    swapcontext(&caller, &callee);
    work_on_spare_stack = nullptr;
}

} // namespace

void run_with_stack(size_t bytes, const std::function<void()>& work) {
    const auto here = reinterpret_cast<uintptr_t>(__builtin_frame_address(0));
    if (here >= reinterpret_cast<uintptr_t>(core().native_stack_limit) + bytes) {
        work();
    } else {
        run_on_spare_stack(kBaseStackBytes + bytes, work);
    }
}

} // namespace calf
