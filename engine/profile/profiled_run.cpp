#include "engine/profile/profiled_run.h"

#include <fmt/format.h>
#include <unistd.h>

#include <cerrno>
#include <cstdio>
#include <cstdlib>
#include <cstring>

#include "engine/command/messages.h"
#include "engine/copies/copy_report.h"
#include "engine/profile/profile_page.h"
#include "engine/profile/profile_text.h"
#include "engine/profile/profiler.h"
#include "runtime/limits/interrupts.h"
#include "runtime/model/runtime.h"

namespace calf {
namespace {

constexpr size_t kRowsOfText = 12;

// Complains if it fails.
bool write_report(const std::string& path, const char* mode, std::string_view text) {
    FILE* file = std::fopen(path.c_str(), mode);
    const bool is_written = file != nullptr && std::fwrite(text.data(), 1, text.size(), file) == text.size();
    if (file != nullptr && std::fclose(file) == 0 && is_written) return true;
    complain(fmt::format("cannot write the profile to {}: {}", path, std::strerror(errno)));
    return false;
}

// A second Ctrl-C ends the process.
void stop_script_on_control_c() {
    struct sigaction action {};
    sigaction(SIGINT, nullptr, &action);
    if (action.sa_handler == SIG_IGN) return;
    action.sa_handler = [](int /*signal*/) { request_interrupt(core(), Interrupt::Requested); };
    action.sa_flags = SA_RESETHAND;
    sigaction(SIGINT, &action, nullptr);
}

} // namespace

std::unique_ptr<ProfiledRun> ProfiledRun::start(Engine& engine, std::vector<ProfileReport> reports) {
    const Runtime& state = engine.runtime();
    for (ProfileReport& report : reports) {
        if (report.format == ProfileReport::Format::Text) continue;
        if (!write_report(report.path, "a", "")) return nullptr;
        // The script may change its folder.
        const std::unique_ptr<char, void (*)(void*)> whole(realpath(report.path.c_str(), nullptr), std::free);
        if (whole) report.path = whole.get();
        if (report.format == ProfileReport::Format::Page && state.copy_observer == nullptr)
            start_logging_copies(false);
    }
    stop_script_on_control_c();
    auto run = std::make_unique<ProfiledRun>(std::move(reports));
    engine.run_reporting_errors([&run] { run->profiler_ = std::make_unique<Profiler>(run->profile_); });
    return run->profiler_ ? std::move(run) : nullptr;
}

ProfiledRun::ProfiledRun(std::vector<ProfileReport> reports)
    : reports_(std::move(reports)), process_(getpid()) {}

ProfiledRun::~ProfiledRun() = default;

int ProfiledRun::finish(std::string_view script_name, int status) {
    constexpr int kStoppedByControlC = 128 + SIGINT;
    profiler_.reset();
    if (take_serviced_interrupt() == Interrupt::Requested) status = kStoppedByControlC;
    if (getpid() != process_) return status; // A child of pcntl_fork() has no timer.

    bool is_written = true;
    for (const auto& [format, path] : reports_) {
        if (format == ProfileReport::Format::Text) {
            print_report(describe_profile(profile_, kRowsOfText));
        } else {
            const bool is_page = format == ProfileReport::Format::Page;
            is_written &= write_report(path, "w",
                                       is_page ? profile_page(profile_, script_name) : fold_stacks(profile_));
        }
    }
    return is_written || status != 0 ? status : kFatalError;
}

} // namespace calf
