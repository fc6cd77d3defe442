#include "engine/profile/profile_text.h"

#include <fmt/format.h>

#include <algorithm>

#include "engine/command/excerpt.h"
#include "engine/source_texts.h"

namespace calf {
namespace {

std::string heading(std::string_view subject) {
    return fmt::format("\n{:>17} {:>17}  {}\n", "self", "total", subject);
}

std::string row(const Profile& profile, const Profile::Time& time, std::string_view subject,
                std::string_view detail) {
    const auto share = [&profile](uint64_t ticks) {
        return fmt::format("{:>7.0f} ms {:>5.1f}%", profile.milliseconds(ticks), profile.percent(ticks));
    };
    return fmt::format("{} {}  {}{}{}\n", share(time.self), share(time.total), safe_for_terminal(subject),
                       detail.empty() ? "" : "  ", safe_for_terminal(detail));
}

void fold_callees(const Profile& profile, const Profile::Node& node, const std::string& callers,
                  std::string& text) {
    for (const auto& [routine, index] : node.callees) {
        const Profile::Node& callee = profile.nodes()[index];
        std::string name = safe_for_terminal(profile.routine_of(callee).name);
        std::ranges::replace(name, ';', ',');
        if (callee.self != 0) text += fmt::format("{}{} {}\n", callers, name, callee.self);
        fold_callees(profile, callee, callers + name + ";", text);
    }
}

} // namespace

std::string summary_of(const Profile& profile) {
    return fmt::format("{:.0f} ms in {} sample{}", profile.milliseconds(profile.ticks()), profile.ticks(),
                       profile.ticks() == 1 ? "" : "s");
}

std::string file_name_and_line(const std::string& path, uint32_t line) {
    return fmt::format("{}:{}", path.substr(path.rfind('/') + 1), line);
}

std::string origin_of(const Profile::Routine& routine) {
    if (routine.kind == Profile::Routine::Kind::Builtin) return "(built in)";
    if (routine.kind == Profile::Routine::Kind::Engine) return "";
    if (routine.line == 0) return "(top level)";
    return file_name_and_line(routine.file, routine.line);
}

std::string describe_profile(const Profile& profile, size_t rows) {
    if (profile.ticks() == 0) return "The run ended before the first sample, which is due after 1 ms.\n";
    std::string text = fmt::format("Profile: {}\n{}", summary_of(profile), heading("function"));
    for (const Profile::Routine* routine : profile.hottest_routines(rows)) {
        text += row(profile, routine->time, routine->name, origin_of(*routine));
    }
    if (!profile.lines().empty()) text += heading("line");
    for (const Profile::Line* line : profile.hottest_lines(rows)) {
        text += row(profile, line->time, fmt::format("{}:{}", profile.short_path(line->file), line->number),
                    SourceTexts::current().brief_line(line->file, line->number));
    }
    return text;
}

std::string fold_stacks(const Profile& profile) {
    std::string text;
    fold_callees(profile, profile.nodes().front(), "", text);
    return text;
}

} // namespace calf
