#include "engine/profile/profile.h"

#include <unistd.h>

#include <algorithm>
#include <array>
#include <climits>

namespace calf {
namespace {

std::string working_folder() {
    std::array<char, PATH_MAX> path{};
    if (getcwd(path.data(), path.size()) == nullptr) return "";
    const std::string folder = path.data();
    return folder == "/" ? "" : folder + "/";
}

void add_to_total(Profile::Time& time, uint64_t ticks, uint64_t sample) {
    if (std::exchange(time.last_sample, sample) != sample) time.total += ticks;
}

template <typename Item>
std::vector<const Item*> hottest_of(const std::vector<Item>& items, size_t most) {
    std::vector<const Item*> sorted;
    for (const Item& item : items) {
        if (item.time.total != 0) sorted.push_back(&item);
    }
    std::ranges::sort(sorted, std::greater(),
                      [](const Item* item) { return std::pair(item->time.self, item->time.total); });
    const auto rest = sorted.begin() + static_cast<ptrdiff_t>(std::min(most, sorted.size()));
    std::ranges::sort(rest, sorted.end(), std::greater(), [](const Item* item) { return item->time.total; });
    sorted.resize(std::min(sorted.size(), most + most / 2));
    return sorted;
}

} // namespace

Profile::Profile(std::chrono::microseconds period) : period_(period), folder_(working_folder()) {}

uint32_t Profile::number_of(Routine routine) {
    const auto [entry, is_new] =
        routine_numbers_.try_emplace({routine.name, routine.file, routine.line}, routines_.size());
    if (is_new) routines_.push_back(std::move(routine));
    return entry->second;
}

Profile::Line& Profile::line_of(Step step) {
    const auto [known, is_new_step] = line_numbers_by_step_.try_emplace({step.routine, step.line});
    if (is_new_step) {
        const std::string& file = routines_[step.routine].file;
        const auto [entry, is_new] = line_numbers_.try_emplace({file, step.line}, lines_.size());
        if (is_new) lines_.push_back({file, step.line});
        known->second = entry->second;
    }
    return lines_[known->second];
}

void Profile::add(const std::vector<Step>& stack, uint64_t ticks) {
    ++sample_count_;
    uint32_t node = 0;
    nodes_[node].total += ticks;
    const Step* innermost_line = nullptr;
    for (const Step& step : stack) {
        const auto [callee, is_new] = nodes_[node].callees.try_emplace(step.routine, nodes_.size());
        node = callee->second;
        if (is_new) nodes_.push_back({step.routine});
        nodes_[node].total += ticks;
        add_to_total(routines_[step.routine].time, ticks, sample_count_);
        if (step.line == 0) continue;
        add_to_total(line_of(step).time, ticks, sample_count_);
        innermost_line = &step;
    }
    nodes_[node].self += ticks;
    if (!stack.empty()) routines_[stack.back().routine].time.self += ticks;
    if (innermost_line != nullptr) line_of(*innermost_line).time.self += ticks;
}

double Profile::percent(uint64_t part) const {
    return ticks() == 0 ? 0 : 100 * static_cast<double>(part) / static_cast<double>(ticks());
}

double Profile::milliseconds(uint64_t part) const {
    return std::chrono::duration<double, std::milli>(period_ * part).count();
}

std::string Profile::short_path(const std::string& file) const {
    return file.starts_with(folder_) ? file.substr(folder_.size()) : file;
}

std::vector<const Profile::Routine*> Profile::hottest_routines(size_t most) const {
    return hottest_of(routines_, most);
}

std::vector<const Profile::Line*> Profile::hottest_lines(size_t most) const {
    return hottest_of(lines_, most);
}

} // namespace calf
