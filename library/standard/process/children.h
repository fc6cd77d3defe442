#pragma once

#include <sys/types.h>

#include <optional>
#include <string>
#include <utility>
#include <vector>

// Starting programs, and waiting for them.
namespace calf::process {

// Owns a descriptor, or holds -1.
class Descriptor {
public:
    Descriptor() = default;
    explicit Descriptor(int number) : number_(number) {}
    Descriptor(Descriptor&& other) noexcept : number_(other.release()) {}
    Descriptor& operator=(Descriptor other) noexcept {
        std::swap(number_, other.number_);
        return *this;
    }
    ~Descriptor();

    explicit operator bool() const { return number_ >= 0; }
    int number() const { return number_; }
    int release() { return std::exchange(number_, -1); }

private:
    int number_ = -1;
};

// One descriptor of a child, and our end of it, if it has one.
struct Channel {
    // Both ends are -1, and errno is set, on failure.
    static Channel pipe(int number, bool child_writes);

    int number; // In the child.
    Descriptor child_end;
    Descriptor parent_end;
};

struct Launch {
    static Launch of_shell(std::string command) { return {{"/bin/sh", "-c", std::move(command)}}; }

    std::vector<std::string> arguments; // The first is looked for in the PATH.
    std::optional<std::vector<std::string>> environment;
    const char* directory = nullptr;
    std::vector<Channel> channels;
};

// The child gets its channels and the standard descriptors and no other, and the default action for each
// signal that calf itself ignores. The children's ends are closed here. -1, with errno set, on failure.
pid_t start_child(Launch& launch);

// Waits for the child's end, and gives its exit code, or the signal that killed it, or -1.
int wait_for_child(pid_t child);

// As exec() takes them. They point into `texts`.
std::vector<char*> null_terminated(std::vector<std::string>& texts);

} // namespace calf::process
