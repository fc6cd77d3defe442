#include <fcntl.h>
#include <grp.h>
#include <pwd.h>
#include <unistd.h>

#include <optional>

#include "library/standard/files/files.h"
#include "library/standard/files/opening.h"
#include "library/standard/process/system.h"
#include "runtime/binding/library.h"
#include "runtime/collector/descriptors.h"

// The functions that change a file's times, owner and permissions.
namespace calf::files {
namespace {

std::optional<bool> ask_wrapper(const Location& location, Path path, Metadata what, const Value& value) {
    return location.wrapper ? location.wrapper->change_metadata(path.text(), what, value) : std::nullopt;
}

bool refuse_unless_done(std::optional<bool> outcome, std::string_view function) {
    if (!outcome) function_warning("Cannot call {}() for a non-standard stream", function);
    return outcome.value_or(false);
}

bool change_mode(Path path, int64_t permissions) {
    const Location location = locate(path.text());
    if (!location.is_plain_file) {
        return refuse_unless_done(ask_wrapper(location, path, Metadata::Permissions, permissions), "chmod");
    }
    forget_file_status();
    return succeeded(chmod(location.path, static_cast<mode_t>(permissions)));
}

// `find` is getpwnam_r() or getgrnam_r().
template <typename Record>
std::optional<id_t> account_id(const Value& account, id_t Record::*id,
                               int (*find)(const char*, Record*, char*, size_t, Record**)) {
    if (account.is_int()) return static_cast<id_t>(account.as_int());
    const Value number = process::look_up_entry(find, account.as_string().c_str(),
                                                [id](const Record& record) { return record.*id; });
    if (number.is_null()) return std::nullopt;
    return static_cast<id_t>(number.as_int());
}

template <Metadata kWhat, int kLinkFlag>
bool change_owner(Path path, const Value& account) {
    constexpr bool kIsUser = kWhat == Metadata::Owner;
    const Location location = locate(path.text());
    if (!location.is_plain_file) {
        const Metadata what = account.is_int() ? kWhat : kIsUser ? Metadata::OwnerName : Metadata::GroupName;
        return refuse_unless_done(ask_wrapper(location, path, what, account), kIsUser ? "chown" : "chgrp");
    }
    const std::optional<id_t> id = kIsUser ? account_id(account, &passwd::pw_uid, getpwnam_r)
                                           : account_id(account, &group::gr_gid, getgrnam_r);
    if (!id) {
        function_warning("Unable to find {} for {}", kIsUser ? "uid" : "gid", account.as_string());
        return false;
    }
    constexpr auto kUnchanged = static_cast<id_t>(-1);
    forget_file_status();
    return succeeded(
        fchownat(AT_FDCWD, location.path, kIsUser ? *id : kUnchanged, kIsUser ? kUnchanged : *id, kLinkFlag));
}

// `times` is null for the present time.
bool touch_file(const char* path, const timespec* times) {
    forget_file_status();
    if (access(path, F_OK) != 0) {
        const int descriptor =
            retry_after_collecting([&] { return ::open(path, O_WRONLY | O_CREAT | O_CLOEXEC, 0666); });
        if (descriptor < 0) {
            function_warning("Unable to create file {} because {}", path, std::strerror(errno));
            return false;
        }
        ::close(descriptor);
    }
    if (utimensat(AT_FDCWD, path, times, 0) == 0) return true;
    function_warning("Utime failed: {}", std::strerror(errno));
    return false;
}

bool touch(Path path, std::optional<int64_t> modified, std::optional<int64_t> accessed) {
    if (*path.text() == '\0') return false;
    if (accessed && !modified) {
        throw_argument_value_error(2, "cannot be null when argument #3 ($atime) is an integer");
    }
    const timespec times[] = {{accessed.value_or(modified.value_or(0)), 0}, {modified.value_or(0), 0}};
    const Location location = locate(path.text());
    if (location.is_plain_file) return touch_file(location.path, modified ? times : nullptr);
    if (!location.wrapper) return false;

    const ArrayRef pair = modified ? Array::list_of({times[1].tv_sec, times[0].tv_sec}) : Array::empty();
    const std::optional<bool> outcome = ask_wrapper(location, path, Metadata::Times, pair);
    if (!outcome && !modified) return static_cast<bool>(open_stream(path, "c", false, Context::none()));
    return refuse_unless_done(outcome, "touch");
}

constexpr Builtin kMetadataFunctions[] = {
    builtin<change_mode>("chmod(string $filename, int $permissions): bool"),
    builtin<change_owner<Metadata::Owner, 0>>("chown(string $filename, string|int $user): bool"),
    builtin<change_owner<Metadata::Group, 0>>("chgrp(string $filename, string|int $group): bool"),
    builtin<change_owner<Metadata::Owner, AT_SYMLINK_NOFOLLOW>>(
        "lchown(string $filename, string|int $user): bool"),
    builtin<change_owner<Metadata::Group, AT_SYMLINK_NOFOLLOW>>(
        "lchgrp(string $filename, string|int $group): bool"),
    builtin<touch>("touch(string $filename, ?int $mtime = null, ?int $atime = null): bool"),
};

constexpr BuiltinConstant kMetadataConstants[] = {
    {"STREAM_META_TOUCH", static_cast<int64_t>(Metadata::Times)},
    {"STREAM_META_OWNER_NAME", static_cast<int64_t>(Metadata::OwnerName)},
    {"STREAM_META_OWNER", static_cast<int64_t>(Metadata::Owner)},
    {"STREAM_META_GROUP_NAME", static_cast<int64_t>(Metadata::GroupName)},
    {"STREAM_META_GROUP", static_cast<int64_t>(Metadata::Group)},
    {"STREAM_META_ACCESS", static_cast<int64_t>(Metadata::Permissions)},
};

} // namespace

void add_metadata_builtins(Library& library) {
    library.add(kArea, kMetadataFunctions);
    library.add(kMetadataConstants);
}

} // namespace calf::files
