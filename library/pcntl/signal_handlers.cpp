#include "library/pcntl/signal_handlers.h"

#include <unistd.h>

#include <atomic>
#include <csignal>
#include <map>

#include "runtime/binding/library.h"
#include "runtime/calls/callbacks.h"
#include "runtime/calls/resolution.h"
#include "runtime/limits/process_access.h"
#include "runtime/limits/signals.h"
#include "runtime/operations/conversions.h"

namespace calf::pcntl {
namespace {

enum Disposition : int64_t { kDefaultAction = 0, kIgnore = 1 };

class Handlers;

// Signals belong to the process, so each goes to the engine that last set a handler for it.
constinit std::array<std::atomic<Handlers*>, NSIG> receivers{};

class Handlers {
public:
    static Handlers& current() { return core().state<Handlers>(); }

    Handlers() { engine_.state<SignalHook>().run_handlers = run_if_asynchronous; }
    Handlers(const Handlers&) = delete;
    ~Handlers() {
        for (const auto& [signal, action] : original_actions_) {
            if (receivers[signal] != this) continue;
            sigaction(signal, &action, nullptr);
            receivers[signal] = nullptr;
        }
    }

    Value handler_of(int signal) const {
        const auto found = handlers_.find(signal);
        return found != handlers_.end() ? found->second : Value(int64_t{kDefaultAction});
    }

    void install(int signal, const Value& handler, bool restarts_calls) {
        struct sigaction action {};
        sigfillset(&action.sa_mask);
        action.sa_flags = restarts_calls ? SA_RESTART : 0;
        if (handler.is_int()) {
            action.sa_handler = handler.as_int() == kIgnore ? SIG_IGN : SIG_DFL;
        } else {
            action.sa_sigaction = catch_signal;
            action.sa_flags |= SA_SIGINFO;
        }
        receivers[signal] = this;
        struct sigaction original {};
        if (sigaction(signal, &action, &original) != 0)
            fatal_error("Error installing signal handler for {}", signal);
        original_actions_.try_emplace(signal, original);
        handlers_[signal] = handler;
    }

    // A handler is not interrupted by another.
    void run() {
        if (is_running_) return;
        const Running running(is_running_);
        const SuspensionBan ban;
        while (handled_ != claimed_ && queue_[handled_ % kQueueSize].is_filled) {
            Caught& caught = queue_[handled_ % kQueueSize];
            const siginfo_t info = caught.info;
            caught.is_filled = false;
            ++handled_;
            const Value handler = handler_of(info.si_signo);
            if (!handler.is_int()) require_callback(handler)(info.si_signo, describe(info));
        }
    }

    void forget() {
        for (; handled_ != claimed_; ++handled_) {
            queue_[handled_ % kQueueSize].is_filled = false;
        }
    }

    bool is_asynchronous = false;

private:
    static constexpr uint32_t kQueueSize = 64; // More signals than this between two runs are dropped.

    struct Caught {
        siginfo_t info;
        std::atomic<bool> is_filled = false;
    };

    struct Running {
        explicit Running(bool& is_running) : flag(is_running) { flag = true; }
        ~Running() { flag = false; }

        bool& flag;
    };

    static void run_if_asynchronous() {
        if (current().is_asynchronous) current().run();
    }

    // May run on several threads at once.
    static void catch_signal(int signal, siginfo_t* info, void* /*context*/) {
        Handlers* self = receivers[signal];
        if (self == nullptr) return;
        uint32_t place = self->claimed_;
        do {
            if (place - self->handled_ >= kQueueSize) return;
        } while (!self->claimed_.compare_exchange_weak(place, place + 1));
        self->queue_[place % kQueueSize].info = *info;
        self->queue_[place % kQueueSize].is_filled = true;
        announce_signal(self->engine_);
    }

    static ArrayRef describe(const siginfo_t& info) {
        const int signal = info.si_signo;
        ArrayRef facts = Array::make_hash();
        facts->set("signo", signal);
        facts->set("errno", info.si_errno);
        facts->set("code", info.si_code);
        if (signal == SIGCHLD) {
            facts->set("status", info.si_status);
            facts->set("utime", info.si_utime);
            facts->set("stime", info.si_stime);
        }
        if (signal == SIGCHLD || signal == SIGUSR1 || signal == SIGUSR2 || signal >= SIGRTMIN) {
            facts->set("pid", info.si_pid);
            facts->set("uid", info.si_uid);
        }
        return facts;
    }

    Core& engine_ = core();
    std::map<int, Value> handlers_;
    std::map<int, struct sigaction> original_actions_;
    std::array<Caught, kQueueSize> queue_;
    std::atomic<uint32_t> claimed_ = 0;
    std::atomic<uint32_t> handled_ = 0;
    bool is_running_ = false;
};

bool set_handler(Frame& frame, int64_t signal, const Value& handler, bool restarts_calls) {
    require_process_access();
    if (signal < 1) throw_argument_value_error(1, "must be greater than or equal to 1");
    if (signal >= NSIG) throw_argument_value_error(1, "must be less than or equal to {}", NSIG - 1);
    if (!handler.is_int() && !is_callable(handler))
        throw_argument_type_error(2, "must be of type callable|int, {} given", value_name(handler));
    if (handler.is_int() && handler.as_int() != kDefaultAction && handler.as_int() != kIgnore)
        throw_argument_value_error(2, "must be either SIG_DFL or SIG_IGN when an integer value is given");
    // An alarm is mostly meant to end a wait.
    if (signal == SIGALRM && frame.argument_count < 3) restarts_calls = false;
    Handlers::current().install(static_cast<int>(signal), handler, restarts_calls);
    return true;
}

Value get_handler(int64_t signal) {
    if (signal < 1 || signal >= NSIG) throw_argument_value_error(1, "must be between 1 and {}", NSIG - 1);
    return Handlers::current().handler_of(static_cast<int>(signal));
}

bool dispatch_signals() {
    Handlers::current().run();
    return true;
}

bool set_asynchronous(std::optional<bool> enable) {
    bool& is_asynchronous = Handlers::current().is_asynchronous;
    return std::exchange(is_asynchronous, enable.value_or(is_asynchronous));
}

int64_t set_alarm(int64_t seconds) {
    require_process_access();
    return alarm(static_cast<unsigned>(seconds));
}

constexpr Builtin kSignalFunctions[] = {
    builtin<set_handler>("pcntl_signal(int $signal, $handler, bool $restart_syscalls = true): bool"),
    builtin<get_handler>("pcntl_signal_get_handler(int $signal)"),
    builtin<dispatch_signals>("pcntl_signal_dispatch(): bool"),
    builtin<set_asynchronous>("pcntl_async_signals(?bool $enable = null): bool"),
    builtin<set_alarm>("pcntl_alarm(int $seconds): int"),
};

constexpr BuiltinConstant kSignalConstants[] = {
    {"SIG_DFL", int64_t{kDefaultAction}},
    {"SIG_IGN", int64_t{kIgnore}},
    {"SIG_ERR", int64_t{-1}},
    {"SIGRTMIN", [] { return Value(SIGRTMIN); }},
    {"SIGRTMAX", [] { return Value(SIGRTMAX); }},
    {"SIGBABY", int64_t{SIGSYS}},
    {"SIGHUP", int64_t{SIGHUP}},
    {"SIGINT", int64_t{SIGINT}},
    {"SIGQUIT", int64_t{SIGQUIT}},
    {"SIGILL", int64_t{SIGILL}},
    {"SIGTRAP", int64_t{SIGTRAP}},
    {"SIGABRT", int64_t{SIGABRT}},
    {"SIGIOT", int64_t{SIGIOT}},
    {"SIGBUS", int64_t{SIGBUS}},
    {"SIGFPE", int64_t{SIGFPE}},
    {"SIGKILL", int64_t{SIGKILL}},
    {"SIGUSR1", int64_t{SIGUSR1}},
    {"SIGSEGV", int64_t{SIGSEGV}},
    {"SIGUSR2", int64_t{SIGUSR2}},
    {"SIGPIPE", int64_t{SIGPIPE}},
    {"SIGALRM", int64_t{SIGALRM}},
    {"SIGTERM", int64_t{SIGTERM}},
    {"SIGSTKFLT", int64_t{SIGSTKFLT}},
    {"SIGCLD", int64_t{SIGCLD}},
    {"SIGCHLD", int64_t{SIGCHLD}},
    {"SIGCONT", int64_t{SIGCONT}},
    {"SIGSTOP", int64_t{SIGSTOP}},
    {"SIGTSTP", int64_t{SIGTSTP}},
    {"SIGTTIN", int64_t{SIGTTIN}},
    {"SIGTTOU", int64_t{SIGTTOU}},
    {"SIGURG", int64_t{SIGURG}},
    {"SIGXCPU", int64_t{SIGXCPU}},
    {"SIGXFSZ", int64_t{SIGXFSZ}},
    {"SIGVTALRM", int64_t{SIGVTALRM}},
    {"SIGPROF", int64_t{SIGPROF}},
    {"SIGWINCH", int64_t{SIGWINCH}},
    {"SIGPOLL", int64_t{SIGPOLL}},
    {"SIGIO", int64_t{SIGIO}},
    {"SIGPWR", int64_t{SIGPWR}},
    {"SIGSYS", int64_t{SIGSYS}},
    {"SI_USER", int64_t{SI_USER}},
    {"SI_KERNEL", int64_t{SI_KERNEL}},
    {"CLD_EXITED", int64_t{CLD_EXITED}},
    {"CLD_KILLED", int64_t{CLD_KILLED}},
    {"CLD_DUMPED", int64_t{CLD_DUMPED}},
    {"CLD_TRAPPED", int64_t{CLD_TRAPPED}},
    {"CLD_STOPPED", int64_t{CLD_STOPPED}},
    {"CLD_CONTINUED", int64_t{CLD_CONTINUED}},
};

} // namespace

void forget_caught_signals() {
    Handlers::current().forget();
}

void add_signal_builtins(Library& library) {
    library.add("pcntl", kSignalFunctions);
    library.add(kSignalConstants);
}

} // namespace calf::pcntl
