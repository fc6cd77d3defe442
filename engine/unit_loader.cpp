#include "engine/unit_loader.h"

#include <memory>
#include <vector>

#include "compiler/compiler.h"
#include "runtime/classes/class_table.h"
#include "runtime/execution/function_table.h"
#include "runtime/moves/observers.h"
#include "runtime/runtime.h"

namespace calf {
namespace {

struct LoadedUnits {
    std::vector<std::unique_ptr<Unit>> all;
};

} // namespace

const Unit& UnitLoader::load(std::string_view source, const String& file, Start start) {
    std::unique_ptr<Unit> compiled = compile(source, file, start);
    const Unit& unit = *runtime().state<LoadedUnits>().all.emplace_back(std::move(compiled));
    Observers::current().add(unit);
    for (const FunctionDeclaration* function : unit.top_level_functions) {
        runtime().functions->declare(*function);
    }
    bind_classes_early(unit);
    return unit;
}

Bytecode UnitLoader::prepare(const Function& function) {
    return optimize(function, options_);
}

} // namespace calf
