#include <algorithm>
#include <cerrno>
#include <cstdio>
#include <utility>

#include "library/standard/files/devices.h"
#include "runtime/values/string_builder.h"

// The devices that keep their bytes in a string.
namespace calf::files {
namespace {

class MemoryDevice : public Device {
public:
    explicit MemoryDevice(MemoryAccess access) : access_(access) {}

    std::string_view type_name() const override { return "MEMORY"; }

    Reading read(std::span<char> buffer) override {
        if (position_ >= bytes_.size()) return {.reached_end = true};
        const size_t count = bytes_.view().copy(buffer.data(), buffer.size(), position_);
        position_ += count;
        return {.count = count};
    }

    Writing write(std::string_view bytes) override {
        if (access_ == MemoryAccess::ReadOnly) return {.has_failed = true};
        if (access_ == MemoryAccess::Append) position_ = bytes_.size();
        pad_to(position_);
        // The builder's string is unshared, so it may be changed in place.
        char* place = const_cast<char*>(bytes_.view().data()) + position_;
        const size_t overwritten = bytes.copy(place, bytes_.size() - position_);
        bytes_ << bytes.substr(overwritten);
        position_ += bytes.size();
        return {.count = bytes.size()};
    }

    void finish() override { bytes_ = StringBuilder(0); }
    bool is_seekable() const override { return true; }

    // A seek to before the start fails, and stops at the start.
    std::optional<int64_t> seek(int64_t offset, int whence) override {
        if (whence != SEEK_SET && whence != SEEK_CUR && whence != SEEK_END) return std::nullopt;
        const size_t base = whence == SEEK_END ? bytes_.size() : whence == SEEK_CUR ? position_ : 0;
        int64_t target = 0;
        if (__builtin_add_overflow(base, offset, &target)) return std::nullopt;
        position_ = std::max<int64_t>(target, 0);
        if (target < 0) return std::nullopt;
        return target;
    }

    bool is_in_memory() const override { return true; }

    std::optional<FileStatus> status() override {
        constexpr dev_t kMemoryDevice = 12; // PHP's choice.
        FileStatus status{};
        status.st_mode = S_IFREG | (access_ == MemoryAccess::ReadOnly ? 0444 : 0666);
        status.st_nlink = 1;
        status.st_dev = kMemoryDevice;
        status.st_rdev = static_cast<dev_t>(-1);
        status.st_blksize = status.st_blocks = -1;
        status.st_size = static_cast<off_t>(bytes_.size());
        return status;
    }

    bool can_truncate() override { return true; }
    bool truncate(size_t size) override {
        if (access_ == MemoryAccess::ReadOnly) return false;
        if (size <= bytes_.size()) position_ = std::min(position_, size);
        pad_to(size);
        bytes_.truncate(size);
        return true;
    }

    std::string_view contents() const { return bytes_.view(); }
    size_t position() const { return position_; }

private:
    void pad_to(size_t size) {
        if (size > bytes_.size()) bytes_.append_repeated('\0', size - bytes_.size());
    }

    StringBuilder bytes_;
    size_t position_ = 0;
    MemoryAccess access_;
};

class InputDevice final : public MemoryDevice {
public:
    InputDevice() : MemoryDevice(MemoryAccess::ReadOnly) {}

    std::string_view type_name() const override { return "Input"; }
    bool flush() override { return false; }
    std::optional<FileStatus> status() override { return std::nullopt; }
    bool can_truncate() override { return false; }
};

class TempDevice : public Device {
public:
    TempDevice(MemoryAccess access, size_t memory_limit)
        : inner_(make_memory_device(access)), access_(access), memory_limit_(memory_limit) {}

    std::string_view type_name() const override { return "TEMP"; }

    // Unlike other devices, this one knows that a short read was the last.
    Reading read(std::span<char> buffer) override {
        Reading reading = inner_->read(buffer);
        reading.reached_end |= reading.count < buffer.size();
        return reading;
    }

    Writing write(std::string_view bytes) override {
        if (access_ == MemoryAccess::ReadOnly) return {.has_failed = true};
        if (access_ == MemoryAccess::Append) inner_->seek(0, SEEK_END);
        if (inner_->is_in_memory() && memory().position() + bytes.size() >= memory_limit_ &&
            !move_to_file()) {
            return {.has_failed = true, .error = errno};
        }
        return inner_->write(bytes);
    }

    void finish() override { inner_->finish(); }
    bool is_seekable() const override { return true; }
    std::optional<int64_t> seek(int64_t offset, int whence) override { return inner_->seek(offset, whence); }
    bool is_in_memory() const override { return true; }
    std::optional<FileStatus> status() override { return inner_->status(); }
    bool can_truncate() override { return true; }
    bool truncate(size_t size) override { return inner_->truncate(size); }
    bool can_lock() override { return inner_->can_lock(); }
    bool lock(int operation) override { return inner_->lock(operation); }
    bool describe(Array& /*facts*/) override { return true; }

    int descriptor_for(DescriptorUse /*use*/) override {
        return inner_->is_in_memory() && !move_to_file() ? -1 : inner_->descriptor();
    }

private:
    const MemoryDevice& memory() const { return static_cast<const MemoryDevice&>(*inner_); }

    bool move_to_file() {
        std::optional<ScratchFile> scratch = create_scratch_file(temporary_directory(), "php");
        if (!scratch) return false;
        std::unique_ptr<Device> file =
            make_scratch_file_device(scratch->descriptor, std::move(scratch->path));
        if (file->write(memory().contents()).count != memory().contents().size()) return false;
        file->seek(static_cast<int64_t>(memory().position()), SEEK_SET);
        inner_ = std::move(file);
        return true;
    }

    std::unique_ptr<Device> inner_;
    MemoryAccess access_;
    size_t memory_limit_;
};

class DataDevice final : public TempDevice {
public:
    DataDevice(std::string_view contents, ArrayRef facts)
        : TempDevice(MemoryAccess::ReadWrite, SIZE_MAX), facts_(std::move(facts)) {
        TempDevice::write(contents);
        TempDevice::seek(0, SEEK_SET);
    }

    std::string_view type_name() const override { return "RFC2397"; }
    Writing write(std::string_view /*bytes*/) override { return refuse_write(); }
    bool describe(Array& facts) override {
        for (const auto& [name, fact] : *facts_) {
            facts.set(name, fact);
        }
        return true;
    }

private:
    ArrayRef facts_;
};

} // namespace

std::unique_ptr<Device> make_memory_device(MemoryAccess access) {
    return std::make_unique<MemoryDevice>(access);
}

std::unique_ptr<Device> make_temp_device(MemoryAccess access, size_t memory_limit) {
    return std::make_unique<TempDevice>(access, memory_limit);
}

std::unique_ptr<Device> make_data_device(std::string_view contents, ArrayRef facts) {
    return std::make_unique<DataDevice>(contents, std::move(facts));
}

std::unique_ptr<Device> make_input_device() {
    return std::make_unique<InputDevice>();
}

} // namespace calf::files
