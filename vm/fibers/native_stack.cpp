#include "vm/fibers/native_stack.h"

#include <cxxabi.h>
#include <sys/mman.h>
#include <sys/resource.h>

#include <boost/context/detail/fcontext.hpp>
#include <cerrno>
#include <cstring>
#include <utility>

#include "runtime/errors/errors.h"

#if defined(__has_feature)
#if __has_feature(address_sanitizer)
#define CALF_HAS_ASAN
#endif
#elif defined(__SANITIZE_ADDRESS__)
#define CALF_HAS_ASAN
#endif

#ifdef CALF_HAS_ASAN
#include <sanitizer/asan_interface.h>
#else
#define __sanitizer_start_switch_fiber(...)
#define __sanitizer_finish_switch_fiber(...)
#define ASAN_UNPOISON_MEMORY_REGION(...)
#endif

namespace calf {
namespace {

namespace context = boost::context::detail;

constexpr size_t kGuardBytes = size_t{64} << 10;
constexpr size_t kSmallestSize = size_t{8} << 10;
// For what runs between two checks, and for reporting the error.
constexpr size_t kReserveBytes = size_t{256} << 10;

size_t native_bytes_for(size_t size) {
    if (size < kSmallestSize) {
        throw_new("Exception", fmt::format("Fiber stack size is too small, it needs to be at least {} bytes",
                                           kSmallestSize));
    }
    const size_t whole_pages = (size + kGuardBytes - 1) / kGuardBytes * kGuardBytes;
    return kGuardBytes + kReserveBytes + whole_pages;
}

// A cap counts address space that is never used too.
size_t affordable_php_frame_bytes() {
    rlimit limit{};
    getrlimit(RLIMIT_AS, &limit);
    return size_t{limit.rlim_cur == RLIM_INFINITY ? 256U : 2U} << 20;
}

char* map_stack(size_t size) {
    void* memory = mmap(nullptr, size, PROT_READ | PROT_WRITE,
                        MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE | MAP_STACK, -1, 0);
    if (memory != MAP_FAILED && mprotect(memory, kGuardBytes, PROT_NONE) == 0) {
        madvise(memory, size, MADV_NOHUGEPAGE);
        return static_cast<char*>(memory);
    }
    const int error = errno;
    if (memory != MAP_FAILED) munmap(memory, size);
    throw_new("Exception",
              fmt::format("Fiber stack allocate failed: mmap failed: {} ({})", std::strerror(error), error));
}

} // namespace

NativeStack::NativeStack(size_t size, Entry entry, void* argument)
    : entry_(entry),
      argument_(argument),
      native_bytes_(native_bytes_for(size)),
      php_frame_bytes_(affordable_php_frame_bytes()),
      memory_(map_stack(native_bytes_ + php_frame_bytes_)),
      other_context_(context::make_fcontext(php_frames(), native_bytes_, start<context::transfer_t>)),
      other_bounds_{memory_, native_bytes_} {}

NativeStack::~NativeStack() {
    ASAN_UNPOISON_MEMORY_REGION(memory_, native_bytes_); // Its last frames never returned.
    munmap(memory_, native_bytes_ + php_frame_bytes_);
}

const char* NativeStack::limit() const {
    return memory_ + kGuardBytes + kReserveBytes;
}

char* NativeStack::php_frames() const {
    return memory_ + native_bytes_;
}

template <typename Transfer>
void NativeStack::start(Transfer from) {
    auto& stack = *static_cast<NativeStack*>(from.data);
    stack.other_context_ = from.fctx;
    __sanitizer_finish_switch_fiber(nullptr, &stack.other_bounds_.bottom, &stack.other_bounds_.size);
    stack.entry_(stack.argument_);
    stack.switch_stacks(false);
}

void NativeStack::switch_stacks([[maybe_unused]] bool comes_back) {
    std::swap(*reinterpret_cast<HandledExceptions*>(abi::__cxa_get_globals()), other_exceptions_);
    [[maybe_unused]] void* fake_stack = nullptr;
    __sanitizer_start_switch_fiber(comes_back ? &fake_stack : nullptr, other_bounds_.bottom,
                                   other_bounds_.size);
    other_context_ = context::jump_fcontext(other_context_, this).fctx;
    __sanitizer_finish_switch_fiber(fake_stack, &other_bounds_.bottom, &other_bounds_.size);
}

} // namespace calf
