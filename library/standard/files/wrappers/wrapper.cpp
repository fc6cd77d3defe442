#include "library/standard/files/wrapper.h"

#include "library/standard/files/arguments.h"

// What a wrapper answers to the operations that it does not have.
namespace calf::files {

Ref<Stream> Wrapper::open(OpenRequest& request) {
    request.failure = "wrapper does not support stream open";
    return nullptr;
}

Ref<Stream> Wrapper::open_directory(OpenRequest& request) {
    request.failure = "not implemented";
    return nullptr;
}

std::optional<FileStatus> Wrapper::status(const char* /*url*/, int /*options*/, StreamContext* /*context*/) {
    return std::nullopt;
}

bool Wrapper::unlink(const char* /*url*/, StreamContext* /*context*/) {
    function_warning("{} does not allow unlinking", label());
    return false;
}

bool Wrapper::rename(const char* /*from*/, const char* /*to*/, StreamContext* /*context*/) {
    return false;
}

bool Wrapper::make_directory(const char* /*url*/, int64_t /*mode*/, bool /*is_recursive*/,
                             StreamContext* /*context*/) {
    return false;
}

bool Wrapper::remove_directory(const char* /*url*/, StreamContext* /*context*/) {
    return false;
}

std::optional<bool> Wrapper::change_metadata(const char* /*url*/, Metadata /*what*/, const Value& /*value*/) {
    return std::nullopt;
}

} // namespace calf::files
