#include "embed/zend/extensions.h"

#include "embed/zend/modules.h"

namespace calf {

std::string load_extension(Engine& engine, std::string_view path) {
    static constexpr EngineGuest kModules{zend::shut_down_modules, zend::describe_module_leaks};
    engine.set_guest(kModules);
    std::string refusal = "out of memory";
    engine.run_reporting_errors([&] { refusal = zend::load_module(path); });
    return refusal;
}

} // namespace calf
