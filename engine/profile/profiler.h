#pragma once

#include <unordered_map>

#include "engine/code_position.h"
#include "engine/profile/profile.h"
#include "engine/profile/sampler.h"

namespace calf {

// Adds what the current engine runs to a profile, for as long as it lives.
class Profiler {
public:
    explicit Profiler(Profile& profile);

    static bool is_running();

private:
    void take(const Sampler::Sample& sample);
    void add_call(const Sampler::Call& call, const Instruction* interrupted);
    void add_step(FunctionLine step);
    void add_engine_step(const char* name);
    Profile::Routine routine_for(const Function& function) const;

    Profile& profile_;
    std::vector<Profile::Step> stack_;
    std::unordered_map<const Function*, uint32_t> routine_numbers_;
    uint64_t code_generation_ = 0;
    Sampler sampler_; // Last, since its end hands on the samples that are left.
};

} // namespace calf
