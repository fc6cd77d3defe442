#pragma once

#include <chrono>
#include <cstdint>
#include <map>
#include <string>
#include <tuple>
#include <utility>
#include <vector>

namespace calf {

// Where a run's time went, in ticks of the clock on the wall.
class Profile {
public:
    // Not a round number, so that it keeps no step with a script's own timers.
    static constexpr std::chrono::microseconds kUsualPeriod{997};

    struct Time {
        uint64_t self = 0;
        uint64_t total = 0;       // With its callees. A recursion counts once.
        uint64_t last_sample = 0; // That has added to the total.
    };

    // A function, a file's top level, or work of the engine's.
    struct Routine {
        enum class Kind : uint8_t { UserCode, Builtin, Engine };

        Kind kind = Kind::UserCode;
        std::string name;
        std::string file; // Empty unless it is user code.
        uint32_t line = 0;
        Time time;
    };

    // Its self time includes that of the built-ins which it calls.
    struct Line {
        std::string file;
        uint32_t number = 0;
        Time time;
    };

    // A routine, as reached by one chain of calls. The first is the root, which stands for the whole run.
    struct Node {
        uint32_t routine = 0;
        uint64_t self = 0;
        uint64_t total = 0;
        std::map<uint32_t, uint32_t> callees; // From their routines to their nodes.
    };

    struct Step {
        uint32_t routine;
        uint32_t line;
    };

    explicit Profile(std::chrono::microseconds period = kUsualPeriod);

    uint32_t number_of(Routine routine);
    // The stack starts with its outermost call.
    void add(const std::vector<Step>& stack, uint64_t ticks);

    uint64_t ticks() const { return nodes_.front().total; }
    std::chrono::microseconds period() const { return period_; }
    double percent(uint64_t part) const;
    double milliseconds(uint64_t part) const;
    // Relative to the folder that the run began in, if it lies there.
    std::string short_path(const std::string& file) const;

    const std::vector<Node>& nodes() const { return nodes_; }
    const Routine& routine_of(const Node& node) const { return routines_[node.routine]; }
    // Up to `most` that have the most self time, and then up to half as many with the most total time.
    std::vector<const Routine*> hottest_routines(size_t most) const;
    std::vector<const Line*> hottest_lines(size_t most) const;
    const std::vector<Line>& lines() const { return lines_; }

private:
    Line& line_of(Step step);

    std::chrono::microseconds period_;
    std::string folder_; // With its last slash.
    uint64_t sample_count_ = 0;
    std::vector<Node> nodes_{1};
    std::vector<Routine> routines_;
    std::vector<Line> lines_;
    std::map<std::tuple<std::string, std::string, uint32_t>, uint32_t> routine_numbers_;
    std::map<std::pair<std::string, uint32_t>, uint32_t> line_numbers_;
    std::map<std::pair<uint32_t, uint32_t>, uint32_t> line_numbers_by_step_;
};

} // namespace calf
