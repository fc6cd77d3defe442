// The machine, the owner of the script, and network addresses as text.
#include "library/standard/process/system.h"

#include <arpa/inet.h>
#include <pwd.h>
#include <sys/stat.h>
#include <sys/utsname.h>
#include <unistd.h>

#include "library/standard/files/arguments.h"
#include "library/standard/files/files.h"
#include "library/standard/process/process.h"
#include "runtime/binding/library.h"
#include "runtime/loading/includes.h"

namespace calf::process {
namespace {

std::string system_name(std::string_view mode) {
    if (mode.size() != 1) throw_argument_value_error(1, "must be a single character");
    utsname system{};
    uname(&system);
    const std::string_view parts[] = {system.sysname, system.nodename, system.release, system.version,
                                      system.machine};
    if (mode == "a") return fmt::format("{}", fmt::join(parts, " "));
    const size_t part = std::string_view("snrvm").find(mode);
    if (part == std::string_view::npos)
        throw_argument_value_error(1, R"(must be one of "a", "m", "n", "r", "s", or "v")");
    return std::string(parts[part]);
}

std::string host_name() {
    return system_name("n");
}

OrFalse<ArrayRef> load_averages() {
    double loads[3];
    if (getloadavg(loads, 3) != 3) return std::nullopt;
    return Array::list_of({loads[0], loads[1], loads[2]});
}

ArrayRef resource_usage(int64_t mode) {
    rusage usage{};
    getrusage(mode == 1 ? RUSAGE_CHILDREN : RUSAGE_SELF, &usage);
    return describe_usage(usage);
}

// Nothing for code that has no file.
std::optional<struct stat> script_status() {
    const ArrayRef paths = included_files();
    struct stat status {};
    if (paths->is_empty() || stat(paths->value_at(0).as_string().c_str(), &status) != 0) return std::nullopt;
    return status;
}

uid_t script_owner() {
    const auto status = script_status();
    return status ? status->st_uid : getuid();
}

gid_t script_group() {
    const auto status = script_status();
    return status ? status->st_gid : getgid();
}

Value script_inode() {
    const auto status = script_status();
    return status ? Value(status->st_ino) : Value(false);
}

Value script_change_time() {
    const auto status = script_status();
    return status ? Value(status->st_mtime) : Value(false);
}

Value script_owner_name() {
    const Value name =
        look_up_entry(getpwuid_r, script_owner(), [](const passwd& user) { return user.pw_name; });
    return name.is_null() ? Value("") : name;
}

OrFalse<StringRef> pack_address(files::Path text) {
    const bool is_long = std::strchr(text.text(), ':') != nullptr;
    char bytes[sizeof(in6_addr)];
    if (inet_pton(is_long ? AF_INET6 : AF_INET, text.text(), bytes) != 1) return std::nullopt;
    return String::make({bytes, is_long ? sizeof(in6_addr) : sizeof(in_addr)});
}

OrFalse<StringRef> unpack_address(std::string_view bytes) {
    if (bytes.size() != sizeof(in_addr) && bytes.size() != sizeof(in6_addr)) return std::nullopt;
    char text[INET6_ADDRSTRLEN];
    return String::make(
        inet_ntop(bytes.size() == sizeof(in_addr) ? AF_INET : AF_INET6, bytes.data(), text, sizeof text));
}

OrFalse<uint32_t> address_to_number(files::Path text) {
    in_addr address{};
    if (inet_pton(AF_INET, text.text(), &address) != 1) return std::nullopt;
    return ntohl(address.s_addr);
}

std::string number_to_address(int64_t number) {
    return fmt::format("{}.{}.{}.{}", number >> 24 & 0xFF, number >> 16 & 0xFF, number >> 8 & 0xFF,
                       number & 0xFF);
}

constexpr Builtin kSystemFunctions[] = {
    builtin<system_name>("php_uname(string $mode = 'a'): string"),
    builtin<host_name>("gethostname(): string|false"),
    builtin<load_averages>("sys_getloadavg(): array|false"),
    builtin<resource_usage>("getrusage(int $mode = 0): array|false"),
    builtin<script_owner>("getmyuid(): int|false"),
    builtin<script_group>("getmygid(): int|false"),
    builtin<script_inode>("getmyinode(): int|false"),
    builtin<script_change_time>("getlastmod(): int|false"),
    builtin<script_owner_name>("get_current_user(): string"),
    builtin<pack_address>("inet_pton(string $ip): string|false"),
    builtin<unpack_address>("inet_ntop(string $ip): string|false"),
    builtin<address_to_number>("ip2long(string $ip): int|false"),
    builtin<number_to_address>("long2ip(int $ip): string"),
};

} // namespace

ArrayRef describe_usage(const rusage& usage) {
    const std::pair<std::string_view, int64_t> figures[] = {
        {"ru_oublock", usage.ru_oublock},
        {"ru_inblock", usage.ru_inblock},
        {"ru_msgsnd", usage.ru_msgsnd},
        {"ru_msgrcv", usage.ru_msgrcv},
        {"ru_maxrss", usage.ru_maxrss},
        {"ru_ixrss", usage.ru_ixrss},
        {"ru_idrss", usage.ru_idrss},
        {"ru_minflt", usage.ru_minflt},
        {"ru_majflt", usage.ru_majflt},
        {"ru_nsignals", usage.ru_nsignals},
        {"ru_nvcsw", usage.ru_nvcsw},
        {"ru_nivcsw", usage.ru_nivcsw},
        {"ru_nswap", usage.ru_nswap},
        {"ru_utime.tv_usec", usage.ru_utime.tv_usec},
        {"ru_utime.tv_sec", usage.ru_utime.tv_sec},
        {"ru_stime.tv_usec", usage.ru_stime.tv_usec},
        {"ru_stime.tv_sec", usage.ru_stime.tv_sec},
    };
    ArrayRef described = Array::make_hash(std::size(figures));
    for (const auto& [name, figure] : figures) {
        described->set(name, figure);
    }
    return described;
}

void add_system_builtins(Library& library) {
    library.add(files::kArea, kSystemFunctions);
}

} // namespace calf::process
