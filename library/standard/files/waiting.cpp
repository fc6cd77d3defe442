#include "library/standard/files/waiting.h"

#include <algorithm>
#include <set>
#include <vector>

#include "library/standard/files/arguments.h"
#include "library/standard/files/files.h"
#include "runtime/binding/library.h"
#include "runtime/limits/interrupts.h"
#include "runtime/output/output.h"

namespace calf::files {
namespace {

// Null for what is no resource.
Ref<Stream> stream_in(const Value& element) {
    if (!element.deref().is_resource()) return nullptr;
    return stream_argument(element.deref(), 1, "stream");
}

int descriptor_in(const Value& element) {
    const Ref<Stream> stream = stream_in(element);
    return stream ? stream->expose_descriptor(DescriptorUse::Select) : -1;
}

// One of stream_select()'s three arrays.
class WatchedStreams {
public:
    WatchedStreams(Reference& variable, short wanted, short accepted)
        : variable_(variable), wanted_(wanted), accepted_(accepted) {
        if (variable.value.is_array()) streams_ = variable.value.as_array();
    }

    void add_requests(std::vector<pollfd>& requests) {
        if (!streams_) return;
        for (const auto& [key, element] : *streams_) {
            const int descriptor = descriptor_in(element);
            if (descriptor >= 0) requests.push_back({descriptor, wanted_, 0});
        }
    }

    // Leaves only the streams with bytes in their buffers, if there are any, and counts them.
    size_t keep_buffered() {
        if (!streams_) return 0;
        ArrayRef kept = Array::make();
        for (const auto& [key, element] : *streams_) {
            const Ref<Stream> stream = stream_in(element);
            if (stream && stream->buffered_size() != 0) kept->set(key, element.deref());
        }
        if (!kept->is_empty()) variable_.assign(kept);
        return kept->size();
    }

    // Leaves only the streams that are ready, and counts their descriptors.
    size_t keep_ready(std::span<const pollfd> answers) {
        if (!streams_) return 0;
        std::set<int> ready;
        for (const pollfd& answer : answers) {
            if (answer.events == wanted_ && (answer.revents & accepted_) != 0) ready.insert(answer.fd);
        }
        ArrayRef kept = Array::make();
        for (const auto& [key, element] : *streams_) {
            if (ready.contains(descriptor_in(element))) kept->set(key, element.deref());
        }
        variable_.assign(std::move(kept));
        return ready.size();
    }

    void keep_none() {
        if (streams_) variable_.assign(Array::empty());
    }

private:
    Reference& variable_;
    ArrayRef streams_;
    short wanted_;
    short accepted_;
};

Timeout select_timeout(std::optional<int64_t> seconds, int64_t microseconds) {
    if (!seconds) {
        if (microseconds == 0) return std::nullopt;
        throw_argument_value_error(5, "must be null when argument #4 ($seconds) is null");
    }
    if (*seconds < 0) throw_argument_value_error(4, "must be greater than or equal to 0");
    if (microseconds < 0) throw_argument_value_error(5, "must be greater than or equal to 0");
    return timeout_of(*seconds, microseconds);
}

OrFalse<size_t> select_streams(Reference& read, Reference& write, Reference& except,
                               std::optional<int64_t> seconds, std::optional<int64_t> microseconds) {
    WatchedStreams readers(read, POLLIN, POLLIN | POLLHUP | POLLERR);
    WatchedStreams writers(write, POLLOUT, POLLOUT | POLLERR);
    WatchedStreams urgent(except, POLLPRI, POLLPRI);
    std::vector<pollfd> requests;
    for (WatchedStreams* streams : {&readers, &writers, &urgent}) {
        streams->add_requests(requests);
    }
    if (requests.empty()) throw_value_error("No stream arrays were passed");
    const Timeout timeout = select_timeout(seconds, microseconds.value_or(0));

    if (const size_t buffered = readers.keep_buffered()) {
        writers.keep_none();
        urgent.keep_none();
        return buffered;
    }
    if (wait_for(requests, timeout) < 0) {
        const int error = errno;
        const auto highest = std::max_element(requests.begin(), requests.end(),
                                              [](pollfd left, pollfd right) { return left.fd < right.fd; });
        function_warning("Unable to select [{}]: {} (max_fd={})", error, std::strerror(error), highest->fd);
        return std::nullopt;
    }
    size_t count = 0;
    for (WatchedStreams* streams : {&readers, &writers, &urgent}) {
        count += streams->keep_ready(requests);
    }
    return count;
}

constexpr Builtin kSelectingFunctions[] = {
    builtin<select_streams>("stream_select(?array &$read, ?array &$write, ?array &$except, ?int $seconds, "
                            "?int $microseconds = null): int|false"),
};

} // namespace

Timeout timeout_of(int64_t seconds, int64_t microseconds) {
    constexpr int64_t kPerSecond = 1'000'000;
    if (seconds < 0 || microseconds < 0) return std::nullopt;
    if (__builtin_add_overflow(seconds, microseconds / kPerSecond, &seconds)) return std::nullopt;
    return timespec{seconds, microseconds % kPerSecond * 1000};
}

int wait_for(std::span<pollfd> requests, const Timeout& timeout) {
    flush_output();
    check_interrupt();
    sigset_t blocked;
    pthread_sigmask(SIG_BLOCK, nullptr, &blocked);
    sigaddset(&blocked, kSamplingSignal);
    const int ready = ppoll(requests.data(), requests.size(), timeout ? &*timeout : nullptr, &blocked);
    const int error = errno;
    check_interrupt();
    errno = error;
    return ready;
}

void add_selecting_builtins(Library& library) {
    library.add(kArea, kSelectingFunctions);
}

} // namespace calf::files
