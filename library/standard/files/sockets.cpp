#include <fcntl.h>
#include <netinet/in.h>
#include <poll.h>
#include <sys/socket.h>

#include <algorithm>
#include <array>
#include <chrono>

#include "library/standard/files/arguments.h"
#include "library/standard/files/files.h"
#include "library/standard/files/waiting.h"
#include "runtime/binding/library.h"
#include "runtime/collector/descriptors.h"
#include "runtime/limits/interrupts.h"
#include "runtime/output/output.h"

// The only sockets are the two ends of a pair.
namespace calf::files {
namespace {

class SocketDevice final : public FileDevice {
public:
    explicit SocketDevice(int descriptor)
        : FileDevice(descriptor),
          timeout_(timeout_of(runtime().settings.get_int("default_socket_timeout"), 0)) {}

    std::string_view type_name() const override { return "generic_socket"; }

    Reading read(std::span<char> buffer) override {
        if (!await(POLLIN)) return {.has_failed = true};
        const ssize_t count = recv(descriptor(), buffer.data(), buffer.size(), MSG_DONTWAIT);
        if (count >= 0) return {.count = static_cast<size_t>(count), .reached_end = count == 0};
        if (errno == EAGAIN) return {};
        return {.reached_end = true, .has_failed = true};
    }

    Writing write(std::string_view bytes) override {
        flush_output();
        for (;;) {
            const ssize_t count = send(descriptor(), bytes.data(), bytes.size(), MSG_DONTWAIT | MSG_NOSIGNAL);
            if (count >= 0) return {.count = static_cast<size_t>(count)};
            const int error = errno;
            if (error == EAGAIN && !is_blocking()) return {};
            if (error == EAGAIN && await(POLLOUT)) continue;
            notice("{}(): Send of {} bytes failed with errno={} {}", caller_name(), bytes.size(), error,
                   std::strerror(error));
            return {.has_failed = true};
        }
    }

    bool has_ended() override {
        char byte = 0;
        const ssize_t count = recv(descriptor(), &byte, 1, MSG_PEEK | MSG_DONTWAIT);
        return count == 0 || (count < 0 && errno != EAGAIN);
    }

    bool has_more() override {
        pollfd request{descriptor(), POLLIN, 0};
        return poll(&request, 1, 0) > 0;
    }

    bool can_truncate() override { return false; }
    bool can_lock() override { return false; }
    bool lock(int /*operation*/) override { return false; }

    std::optional<bool> set_option(StreamOption option, int64_t value, int64_t detail) override {
        if (option != StreamOption::ReadTimeout) return FileDevice::set_option(option, value, detail);
        timeout_ = timeout_of(value, detail);
        has_timed_out_ = false;
        return true;
    }

    bool describe(Array& facts) override {
        facts.set("timed_out", has_timed_out_);
        return false;
    }

private:
    bool is_blocking() const { return (fcntl(descriptor(), F_GETFL) & O_NONBLOCK) == 0; }

    // False if the time runs out first.
    bool await(short event) {
        if (!is_blocking()) return true;
        int ready = 0;
        do {
            pollfd request{descriptor(), event, 0};
            ready =
                descriptor() < 0 ? 1 : wait_for({&request, 1}, timeout_); // A signal's handler may close it.
        } while (ready < 0 && errno == EINTR);
        has_timed_out_ = ready == 0;
        return ready > 0;
    }

    Timeout timeout_;
    bool has_timed_out_ = false;
};

OrFalse<ArrayRef> make_socket_pair(int64_t domain, int64_t type, int64_t protocol) {
    std::array<int, 2> ends{};
    const int status = retry_after_collecting([&] {
        return socketpair(static_cast<int>(domain), static_cast<int>(type) | SOCK_CLOEXEC,
                          static_cast<int>(protocol), ends.data());
    });
    if (status != 0) {
        const int error = errno;
        function_warning("Failed to create sockets: [{}]: {}", error, std::strerror(error));
        return std::nullopt;
    }
    std::unique_ptr<Device> first = make_socket_device(ends[0]);
    std::unique_ptr<Device> second = make_socket_device(ends[1]);
    return Array::list_of({make_stream(std::move(first), "r+"), make_stream(std::move(second), "r+")});
}

constexpr Builtin kSocketFunctions[] = {
    builtin<make_socket_pair>("stream_socket_pair(int $domain, int $type, int $protocol): array|false"),
};

constexpr BuiltinConstant kSocketConstants[] = {
    {"STREAM_PF_UNIX", int64_t{AF_UNIX}},         {"STREAM_PF_INET", int64_t{AF_INET}},
    {"STREAM_PF_INET6", int64_t{AF_INET6}},       {"STREAM_SOCK_STREAM", int64_t{SOCK_STREAM}},
    {"STREAM_SOCK_DGRAM", int64_t{SOCK_DGRAM}},   {"STREAM_SOCK_RAW", int64_t{SOCK_RAW}},
    {"STREAM_SOCK_RDM", int64_t{SOCK_RDM}},       {"STREAM_SOCK_SEQPACKET", int64_t{SOCK_SEQPACKET}},
    {"STREAM_IPPROTO_IP", int64_t{IPPROTO_IP}},   {"STREAM_IPPROTO_ICMP", int64_t{IPPROTO_ICMP}},
    {"STREAM_IPPROTO_TCP", int64_t{IPPROTO_TCP}}, {"STREAM_IPPROTO_UDP", int64_t{IPPROTO_UDP}},
    {"STREAM_IPPROTO_RAW", int64_t{IPPROTO_RAW}},
};

} // namespace

std::unique_ptr<Device> make_socket_device(int descriptor) {
    return std::make_unique<SocketDevice>(descriptor);
}

void add_socket_builtins(Library& library) {
    library.add(kArea, kSocketFunctions);
    library.add(kSocketConstants);
}

} // namespace calf::files
