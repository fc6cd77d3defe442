#include <algorithm>

#include <syslog.h>

#include "library/standard/process/process.h"
#include "runtime/binding/library.h"
#include "runtime/model/runtime.h"

namespace calf::process {
namespace {

// The system keeps a pointer to the name, so the log is closed before that goes.
struct SystemLog {
    ~SystemLog() {
        if (!name.empty()) closelog();
    }

    std::string name;
};

bool close_system_log() {
    closelog();
    runtime().state<SystemLog>().name.clear();
    return true;
}

bool open_system_log(std::string_view prefix, int64_t flags, int64_t facility) {
    close_system_log();
    const std::string& name = runtime().state<SystemLog>().name = prefix;
    openlog(name.empty() ? nullptr : name.c_str(), static_cast<int>(flags), static_cast<int>(facility));
    return true;
}

// Each line is a message of its own, so that none can pass for another program's.
bool write_system_log(int64_t priority, std::string_view text) {
    for (size_t start = 0; start <= text.size();) {
        const size_t end = std::min(text.find('\n', start), text.size());
        syslog(static_cast<int>(priority), "%s", std::string(text.substr(start, end - start)).c_str());
        start = end + 1;
    }
    return true;
}

constexpr Builtin kSystemLogFunctions[] = {
    builtin<open_system_log>("openlog(string $prefix, int $flags, int $facility): true"),
    builtin<close_system_log>("closelog(): true"),
    builtin<write_system_log>("syslog(int $priority, string $message): true"),
};

#define SYSTEM(name)     \
    {                    \
#name, int64_t { \
            name         \
        }                \
    }

constexpr BuiltinConstant kSystemLogConstants[] = {
    SYSTEM(LOG_EMERG),  SYSTEM(LOG_ALERT),  SYSTEM(LOG_CRIT),   SYSTEM(LOG_ERR),      SYSTEM(LOG_WARNING),
    SYSTEM(LOG_NOTICE), SYSTEM(LOG_INFO),   SYSTEM(LOG_DEBUG),  SYSTEM(LOG_KERN),     SYSTEM(LOG_USER),
    SYSTEM(LOG_MAIL),   SYSTEM(LOG_DAEMON), SYSTEM(LOG_AUTH),   SYSTEM(LOG_SYSLOG),   SYSTEM(LOG_LPR),
    SYSTEM(LOG_NEWS),   SYSTEM(LOG_UUCP),   SYSTEM(LOG_CRON),   SYSTEM(LOG_AUTHPRIV), SYSTEM(LOG_LOCAL0),
    SYSTEM(LOG_LOCAL1), SYSTEM(LOG_LOCAL2), SYSTEM(LOG_LOCAL3), SYSTEM(LOG_LOCAL4),   SYSTEM(LOG_LOCAL5),
    SYSTEM(LOG_LOCAL6), SYSTEM(LOG_LOCAL7), SYSTEM(LOG_PID),    SYSTEM(LOG_CONS),     SYSTEM(LOG_ODELAY),
    SYSTEM(LOG_NDELAY), SYSTEM(LOG_NOWAIT), SYSTEM(LOG_PERROR),
};

#undef SYSTEM

} // namespace

void add_system_log_builtins(Library& library) {
    library.add("process", kSystemLogFunctions);
    library.add(kSystemLogConstants);
}

} // namespace calf::process
