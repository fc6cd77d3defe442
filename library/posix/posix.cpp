#include <grp.h>
#include <pwd.h>
#include <sys/utsname.h>
#include <unistd.h>

#include <csignal>

#include "library/standard/files/arguments.h"
#include "library/standard/process/system.h"
#include "runtime/binding/library.h"
#include "runtime/limits/process_access.h"
#include "runtime/limits/signals.h"
#include "runtime/output/output.h"

namespace calf {
namespace posix {
namespace {

struct LastError {
    int number = 0;
};

// Passes on whether a call succeeded, and keeps its errno if it did not.
bool noting_error(bool has_succeeded) {
    const int error = errno;
    if (!has_succeeded) core().state<LastError>().number = error;
    return has_succeeded;
}

template <auto Get>
int64_t identifier() {
    return Get();
}

ArrayRef describe_user(const passwd& user) {
    ArrayRef facts = Array::make_hash();
    facts->set("name", user.pw_name);
    facts->set("passwd", user.pw_passwd);
    facts->set("uid", user.pw_uid);
    facts->set("gid", user.pw_gid);
    facts->set("gecos", user.pw_gecos);
    facts->set("dir", user.pw_dir);
    facts->set("shell", user.pw_shell);
    return facts;
}

ArrayRef describe_group(const group& entry) {
    ArrayRef members = Array::make();
    for (char** member = entry.gr_mem; *member != nullptr; ++member) {
        members->append(*member);
    }
    ArrayRef facts = Array::make_hash();
    facts->set("name", entry.gr_name);
    facts->set("passwd", entry.gr_passwd ? Value(entry.gr_passwd) : Value());
    facts->set("members", std::move(members));
    facts->set("gid", entry.gr_gid);
    return facts;
}

Value or_false(const Value& entry) {
    return noting_error(entry.is_set()) ? entry : Value(false);
}

template <auto Find, auto Describe>
Value entry_by_number(int64_t number) {
    return or_false(process::look_up_entry(Find, static_cast<id_t>(number), Describe));
}

template <auto Find, auto Describe>
Value entry_by_name(files::Path name) {
    return or_false(process::look_up_entry(Find, name.text(), Describe));
}

bool is_terminal(const Value& file) {
    if (file.is_resource()) {
        const files::Device& device = files::stream_argument(file, 1, "stream").device();
        if (device.descriptor() >= 0) return noting_error(isatty(device.descriptor()) == 1);
        function_warning("Could not use stream of type '{}'", device.type_name());
        return false;
    }
    if (file.is_array() || file.is_object() ||
        (file.is_string() && parse_numeric(file.as_string()).is_null())) {
        function_warning("Argument #1 ($file_descriptor) must be of type int|resource, {} given",
                         value_name(file));
        return false;
    }
    const int64_t descriptor = to_int(file);
    return noting_error(isatty(std::in_range<int>(descriptor) ? static_cast<int>(descriptor) : -1) == 1);
}

bool send_signal(int64_t process, int64_t signal) {
    require_process_access();
    if (!std::in_range<pid_t>(process))
        throw_argument_value_error(1, "must be between {} and {}", INT32_MIN, INT32_MAX);
    flush_output();
    const int number = std::in_range<int>(signal) ? static_cast<int>(signal) : -1;
    const bool is_sent = noting_error(kill(static_cast<pid_t>(process), number) == 0);
    service_signals();
    return is_sent;
}

const char* error_text(int64_t number) {
    return std::strerror(static_cast<int>(number));
}

int64_t last_error() {
    return core().state<LastError>().number;
}

ArrayRef describe_system() {
    utsname system{};
    uname(&system);
    ArrayRef facts = Array::make_hash();
    facts->set("sysname", system.sysname);
    facts->set("nodename", system.nodename);
    facts->set("release", system.release);
    facts->set("version", system.version);
    facts->set("machine", system.machine);
    facts->set("domainname", system.domainname);
    return facts;
}

constexpr Builtin kFunctions[] = {
    builtin<identifier<getpid>>("posix_getpid(): int"),
    builtin<identifier<getppid>>("posix_getppid(): int"),
    builtin<identifier<getpgrp>>("posix_getpgrp(): int"),
    builtin<identifier<getuid>>("posix_getuid(): int"),
    builtin<identifier<geteuid>>("posix_geteuid(): int"),
    builtin<identifier<getgid>>("posix_getgid(): int"),
    builtin<identifier<getegid>>("posix_getegid(): int"),
    builtin<entry_by_number<getpwuid_r, describe_user>>("posix_getpwuid(int $user_id): array|false"),
    builtin<entry_by_name<getpwnam_r, describe_user>>("posix_getpwnam(string $username): array|false"),
    builtin<entry_by_number<getgrgid_r, describe_group>>("posix_getgrgid(int $group_id): array|false"),
    builtin<entry_by_name<getgrnam_r, describe_group>>("posix_getgrnam(string $name): array|false"),
    builtin<is_terminal>("posix_isatty($file_descriptor): bool"),
    builtin<send_signal>("posix_kill(int $process_id, int $signal): bool"),
    builtin<error_text>("posix_strerror(int $error_code): string"),
    builtin<last_error>("posix_get_last_error(): int"),
    builtin<last_error>("posix_errno(): int"),
    builtin<describe_system>("posix_uname(): array|false"),
};

} // namespace
} // namespace posix

void add_posix_builtins(Library& library) {
    library.add("posix", posix::kFunctions);
}

} // namespace calf
