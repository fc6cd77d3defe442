#include "engine/profile/profiler.h"

#include <fmt/format.h>

#include "engine/profile/profile_text.h"
#include "engine/source_texts.h"
#include "engine/unit_loader.h"
#include "runtime/loading/unit_table.h"
#include "runtime/model/runtime.h"

namespace calf {

using RoutineKind = Profile::Routine::Kind;

Profiler::Profiler(Profile& profile)
    : profile_(profile), sampler_(profile.period(), [this](const Sampler::Sample& sample) { take(sample); }) {
    SourceTexts::current().keeps_loaded_code = true;
}

bool Profiler::is_running() {
    return UnitLoader::current().sampler != nullptr;
}

void Profiler::take(const Sampler::Sample& sample) {
    if (const uint64_t now = runtime().units->generation(); std::exchange(code_generation_, now) != now)
        routine_numbers_.clear();
    stack_.clear();
    for (size_t level = sample.calls.size(); level-- > 0;) {
        add_call(sample.calls[level], level == 0 ? sample.instruction : nullptr);
    }
    if (sample.is_compiling) add_engine_step("{compiling}");
    if (stack_.empty()) add_engine_step("{starting and ending}");
    profile_.add(stack_, sample.ticks);
}

void Profiler::add_call(const Sampler::Call& call, const Instruction* interrupted) {
    if (call.function == nullptr) return add_engine_step("{more calls}");
    if (call.function->is_builtin()) return add_step({call.function});

    std::optional<CodePosition> position = position_in(*call.function, interrupted);
    if (!position) position = position_in(*call.function, call.pc);
    if (!position) return add_step({call.function, call.function->declaration.line});
    add_step(position->own);
    if (position->inlined) add_step(*position->inlined);
    // In a caller, such a call has declined, and has a frame after all.
    if (position->frameless_builtin != nullptr && interrupted != nullptr)
        add_step({position->frameless_builtin});
}

void Profiler::add_step(FunctionLine step) {
    const auto [entry, is_new] = routine_numbers_.try_emplace(step.function);
    if (is_new) entry->second = profile_.number_of(routine_for(*step.function));
    stack_.push_back({entry->second, step.line});
}

void Profiler::add_engine_step(const char* name) {
    stack_.push_back({profile_.number_of({RoutineKind::Engine, name}), 0});
}

Profile::Routine Profiler::routine_for(const Function& function) const {
    const FunctionDeclaration& source = function.declaration;
    if (function.is_builtin()) return {RoutineKind::Builtin, function.display_name()};
    const std::string file(*source.unit->file);
    const std::string path = profile_.short_path(file);
    if (source.is_script()) return {RoutineKind::UserCode, path, file};
    // PHP's name for a closure can hold a whole path, and other closures' names.
    const std::string name = source.kind == FunctionDeclaration::Kind::Closure
                                 ? fmt::format("{{closure:{}}}", file_name_and_line(path, source.line))
                                 : function.display_name();
    return {RoutineKind::UserCode, name, file, source.line};
}

} // namespace calf
