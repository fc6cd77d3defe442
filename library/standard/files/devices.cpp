#include "library/standard/files/devices.h"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/file.h>
#include <unistd.h>

#include <cerrno>
#include <cstdlib>
#include <utility>

#include "library/standard/files/arguments.h"
#include "runtime/limits/interrupts.h"
#include "runtime/limits/pipe_signal.h"
#include "runtime/model/runtime.h"
#include "runtime/output/output.h"
#include "runtime/output/standard_output.h"

namespace calf::files {
namespace {

class ScratchFileDevice final : public FileDevice {
public:
    ScratchFileDevice(int descriptor, std::string path) : FileDevice(descriptor), path_(std::move(path)) {}
    ~ScratchFileDevice() override { remove(); }

    void finish() override {
        FileDevice::finish();
        remove();
    }

private:
    void remove() {
        if (path_.empty()) return;
        unlink(std::exchange(path_, {}).c_str());
        forget_file_names();
    }

    std::string path_;
};

class OutputDevice final : public Device {
public:
    std::string_view type_name() const override { return "Output"; }
    Reading read(std::span<char> /*buffer*/) override { return {.reached_end = true, .has_failed = true}; }
    Writing write(std::string_view bytes) override {
        echo(bytes);
        return {.count = bytes.size()};
    }
};

} // namespace

bool Device::lock(int operation) {
    flush_output();
    return flock(descriptor(), operation) == 0;
}

Device::Writing refuse_write() {
    notice("{}(): Stream is not writable", caller_name());
    return {.has_failed = true};
}

Device::Reading FileDevice::read(std::span<char> buffer) {
    flush_output();
    forget_file_status();
    ssize_t count = 0;
    do {
        check_interrupt();
        count = ::read(descriptor_, buffer.data(), buffer.size());
    } while (count < 0 && errno == EINTR);
    if (count >= 0) return {.count = static_cast<size_t>(count), .reached_end = count == 0};
    if (errno == EAGAIN) return {};
    return {.reached_end = errno != EBADF, .error = errno};
}

Device::Writing FileDevice::write(std::string_view bytes) {
    flush_output();
    forget_file_status();
    const PipeSignalShield shield;
    const ssize_t count = TEMP_FAILURE_RETRY(::write(descriptor_, bytes.data(), bytes.size()));
    if (count >= 0) return {.count = static_cast<size_t>(count)};
    if (errno == EAGAIN) return {};
    return {.has_failed = true, .error = errno};
}

void FileDevice::close() {
    if (ownership_ == Ownership::Borrowed) flush_output();
    if (core().is_embedded) return; // The descriptor is the host's.
    if (descriptor_ == STDOUT_FILENO) StandardOutput::current().stop_batching();
    ownership_ = Ownership::Owned;
}

void FileDevice::release_descriptor() {
    const int descriptor = std::exchange(descriptor_, -1);
    if (descriptor >= 0 && ownership_ == Ownership::Owned) ::close(descriptor);
}

bool FileDevice::is_seekable() const {
    if (!is_seekable_) {
        is_seekable_ = lseek(descriptor_, 0, SEEK_CUR) >= 0;
    }
    return *is_seekable_;
}

std::optional<int64_t> FileDevice::seek(int64_t offset, int whence) {
    const off_t position = lseek(descriptor_, offset, whence);
    if (position < 0) return std::nullopt;
    return position;
}

std::optional<FileStatus> FileDevice::status() {
    FileStatus status{};
    if (fstat(descriptor_, &status) != 0) return std::nullopt;
    return status;
}

bool FileDevice::truncate(size_t size) {
    forget_file_status();
    return ftruncate(descriptor_, static_cast<off_t>(size)) == 0;
}

std::optional<bool> FileDevice::set_option(StreamOption option, int64_t value, int64_t /*detail*/) {
    if (option != StreamOption::Blocking) return std::nullopt;
    const int flags = fcntl(descriptor_, F_GETFL);
    return fcntl(descriptor_, F_SETFL, value != 0 ? flags & ~O_NONBLOCK : flags | O_NONBLOCK) == 0;
}

std::unique_ptr<Device> make_file_device(int descriptor, Ownership ownership) {
    return std::make_unique<FileDevice>(descriptor, ownership);
}

std::unique_ptr<Device> make_scratch_file_device(int descriptor, std::string path) {
    return std::make_unique<ScratchFileDevice>(descriptor, std::move(path));
}

std::unique_ptr<Device> make_output_device() {
    return std::make_unique<OutputDevice>();
}

std::string temporary_directory() {
    std::string directory = runtime().settings.get("sys_temp_dir").value_or("");
    if (const char* variable = std::getenv("TMPDIR"); variable && directory.empty()) directory = variable;
    if (directory.empty()) return "/tmp";
    if (directory.ends_with('/')) directory.pop_back();
    return directory;
}

std::optional<ScratchFile> create_scratch_file(std::string_view directory, std::string_view prefix) {
    // PHP's names end in 19 random characters, of which mkostemp() makes the last six.
    const auto salt = (uint64_t{arc4random()} << 32 | arc4random()) >> 12;
    ScratchFile file{.path = fmt::format("{}{}{}{:013x}XXXXXX", directory,
                                         directory.ends_with('/') ? "" : "/", prefix, salt)};
    file.descriptor = mkostemp(file.path.data(), O_CLOEXEC);
    if (file.descriptor < 0) return std::nullopt;
    return file;
}

} // namespace calf::files
