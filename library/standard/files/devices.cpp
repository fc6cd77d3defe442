#include "library/standard/files/devices.h"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <cstdlib>
#include <utility>

#include "runtime/limits/interrupts.h"
#include "runtime/limits/pipe_signal.h"
#include "runtime/model/runtime.h"
#include "runtime/output/output.h"
#include "runtime/output/standard_output.h"

namespace calf::files {
namespace {

// What `echo` has pending goes out before each transfer: it may be bound for the same file, or be the
// prompt for what is read.
class FileDevice : public Device {
public:
    FileDevice(int descriptor, Ownership ownership) : descriptor_(descriptor), ownership_(ownership) {}
    FileDevice(const FileDevice&) = delete;
    ~FileDevice() override {
        if (ownership_ == Ownership::Owned) ::close(descriptor_);
    }

    Reading read(std::span<char> buffer) override {
        flush_output();
        const ssize_t count = TEMP_FAILURE_RETRY(read_unless_interrupted(buffer));
        if (count >= 0) return {.count = static_cast<size_t>(count), .reached_end = count == 0};
        if (errno == EAGAIN) return {};
        return {.reached_end = errno != EBADF, .error = errno};
    }

    Writing write(std::string_view bytes) override {
        flush_output();
        const PipeSignalShield shield;
        const ssize_t count = TEMP_FAILURE_RETRY(::write(descriptor_, bytes.data(), bytes.size()));
        if (count >= 0) return {.count = static_cast<size_t>(count)};
        if (errno == EAGAIN) return {};
        return {.has_failed = true, .error = errno};
    }

    bool is_seekable() const override {
        const mode_t mode = status().st_mode;
        return !S_ISFIFO(mode) && !S_ISCHR(mode) && !S_ISSOCK(mode);
    }

    std::optional<int64_t> seek(int64_t offset, int whence) override {
        const off_t position = lseek(descriptor_, offset, whence);
        if (position < 0) return std::nullopt;
        return position;
    }

    std::optional<bool> truncate(size_t size) override {
        return ftruncate(descriptor_, static_cast<off_t>(size)) == 0;
    }
    std::optional<size_t> size() const override { return status().st_size; }
    int descriptor() const override { return descriptor_; }
    void close() override {
        if (ownership_ == Ownership::Borrowed) flush_output();
        if (core().is_embedded) return; // The descriptor is the host's.
        if (descriptor_ == STDOUT_FILENO) StandardOutput::current().stop_batching();
        ownership_ = Ownership::Owned;
    }
    std::string_view type_name() const override { return "STDIO"; }

private:
    ssize_t read_unless_interrupted(std::span<char> buffer) const {
        check_interrupt();
        return ::read(descriptor_, buffer.data(), buffer.size());
    }

    struct stat status() const {
        struct stat result {};
        fstat(descriptor_, &result);
        return result;
    }

    int descriptor_;
    Ownership ownership_;
};

class ScratchFileDevice final : public FileDevice {
public:
    ScratchFileDevice(int descriptor, std::string path)
        : FileDevice(descriptor, Ownership::Owned), path_(std::move(path)) {}
    ~ScratchFileDevice() override { unlink(path_.c_str()); }

private:
    std::string path_;
};

class MemoryDevice final : public Device {
public:
    explicit MemoryDevice(MemoryAccess access) : access_(access) {}

    Reading read(std::span<char> buffer) override {
        if (position_ == bytes_.size()) return {.reached_end = true};
        const size_t count = bytes_.view().copy(buffer.data(), buffer.size(), position_);
        position_ += count;
        return {.count = count};
    }

    Writing write(std::string_view bytes) override {
        if (access_ == MemoryAccess::ReadOnly) return {.has_failed = true};
        if (access_ == MemoryAccess::Append) position_ = bytes_.size();
        // The builder's string is unshared, so it may be changed in place.
        char* place = const_cast<char*>(bytes_.view().data()) + position_;
        const size_t overwritten = bytes.copy(place, bytes_.size() - position_);
        bytes_ << bytes.substr(overwritten);
        position_ += bytes.size();
        return {.count = bytes.size()};
    }

    bool is_seekable() const override { return true; }

    // A seek out of bounds fails, and stops at the bound.
    std::optional<int64_t> seek(int64_t offset, int whence) override {
        const auto size = static_cast<int64_t>(bytes_.size());
        if (whence != SEEK_SET && whence != SEEK_END) return std::nullopt;
        const int64_t target = whence == SEEK_END ? size + std::min<int64_t>(offset, 1) : offset;
        position_ = target < 0 && whence == SEEK_SET ? size : std::clamp<int64_t>(target, 0, size);
        if (target < 0 || target > size) return std::nullopt;
        return target;
    }

    bool is_in_memory() const override { return true; }

    std::optional<bool> truncate(size_t size) override {
        if (access_ == MemoryAccess::ReadOnly) return false;
        if (size > bytes_.size()) bytes_.append_repeated('\0', size - bytes_.size());
        bytes_.truncate(size);
        position_ = std::min(position_, size);
        return true;
    }

    std::optional<size_t> size() const override { return bytes_.size(); }
    std::string_view type_name() const override { return "MEMORY"; }

    std::string_view contents() const { return bytes_.view(); }
    size_t position() const { return position_; }

private:
    StringBuilder bytes_;
    size_t position_ = 0;
    MemoryAccess access_;
};

class TempDevice final : public Device {
public:
    TempDevice(MemoryAccess access, size_t memory_limit)
        : inner_(make_memory_device(access)), access_(access), memory_limit_(memory_limit) {}

    // Unlike other devices, this one knows that a short read was the last.
    Reading read(std::span<char> buffer) override {
        Reading reading = inner_->read(buffer);
        reading.reached_end |= reading.count < buffer.size();
        return reading;
    }

    Writing write(std::string_view bytes) override {
        if (inner_->is_in_memory() && access_ != MemoryAccess::ReadOnly) {
            const auto& memory = static_cast<const MemoryDevice&>(*inner_);
            if (memory.contents().size() + bytes.size() >= memory_limit_ && !move_to_file(memory)) {
                return {.has_failed = true, .error = errno};
            }
        }
        if (access_ == MemoryAccess::Append) inner_->seek(0, SEEK_END);
        return inner_->write(bytes);
    }

    bool is_seekable() const override { return true; }
    std::optional<int64_t> seek(int64_t offset, int whence) override { return inner_->seek(offset, whence); }
    bool is_in_memory() const override { return true; }
    std::optional<bool> truncate(size_t size) override { return inner_->truncate(size); }
    std::optional<size_t> size() const override { return inner_->size(); }
    std::string_view type_name() const override { return "TEMP"; }

private:
    bool move_to_file(const MemoryDevice& memory) {
        std::optional<ScratchFile> scratch = create_scratch_file(temporary_directory(), "php");
        if (!scratch) return false;
        std::unique_ptr<Device> file =
            make_scratch_file_device(scratch->descriptor, std::move(scratch->path));
        if (file->write(memory.contents()).count != memory.contents().size()) return false;
        file->seek(static_cast<int64_t>(memory.position()), SEEK_SET);
        inner_ = std::move(file);
        return true;
    }

    std::unique_ptr<Device> inner_;
    MemoryAccess access_;
    size_t memory_limit_;
};

class OutputDevice final : public Device {
public:
    Reading read(std::span<char> /*buffer*/) override { return {.reached_end = true}; }
    Writing write(std::string_view bytes) override {
        echo(bytes);
        return {.count = bytes.size()};
    }
    std::string_view type_name() const override { return "Output"; }
};

} // namespace

std::unique_ptr<Device> make_file_device(int descriptor, Ownership ownership) {
    return std::make_unique<FileDevice>(descriptor, ownership);
}

std::unique_ptr<Device> make_scratch_file_device(int descriptor, std::string path) {
    return std::make_unique<ScratchFileDevice>(descriptor, std::move(path));
}

std::unique_ptr<Device> make_memory_device(MemoryAccess access) {
    return std::make_unique<MemoryDevice>(access);
}

std::unique_ptr<Device> make_temp_device(MemoryAccess access, size_t memory_limit) {
    return std::make_unique<TempDevice>(access, memory_limit);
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
    ScratchFile file{.path =
                         fmt::format("{}{}{}XXXXXX", directory, directory.ends_with('/') ? "" : "/", prefix)};
    file.descriptor = mkostemp(file.path.data(), O_CLOEXEC);
    if (file.descriptor < 0) return std::nullopt;
    return file;
}

} // namespace calf::files
