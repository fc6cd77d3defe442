#pragma once

#include <sys/types.h>

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "engine/engine.h"
#include "engine/profile/profile.h"

namespace calf {

class Profiler;

struct ProfileReport {
    enum class Format { Text, Page, Folded };

    Format format = Format::Text;
    std::string path; // Text goes to standard error instead.
};

// What `calf --profile` does around a script. Ctrl-C meanwhile stops the script, so that there is a report.
class ProfiledRun {
public:
    // Null if a report's file cannot be written, and then the reason has been printed.
    static std::unique_ptr<ProfiledRun> start(Engine& engine, std::vector<ProfileReport> reports);

    explicit ProfiledRun(std::vector<ProfileReport> reports);
    ~ProfiledRun();

    // Makes the reports, and gives the exit status of a run that has ended with `status`.
    int finish(std::string_view script_name, int status);

private:
    std::vector<ProfileReport> reports_;
    pid_t process_;
    Profile profile_;
    std::unique_ptr<Profiler> profiler_;
};

} // namespace calf
