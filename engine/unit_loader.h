#pragma once

#include <cstddef>

#include "optimizer/optimizer.h"
#include "runtime/model/services.h"

namespace calf {

// Joins the compiler and the optimizer to the runtime.
class UnitLoader final : public Loader {
public:
    explicit UnitLoader(OptimizerOptions options) : options_(options) {}

    const Unit& load(std::string_view source, const String& file, Start start) override;
    Bytecode prepare(const Function& function) override;
    const OptimizerOptions& options() const { return options_; }

private:
    OptimizerOptions options_;
};

// What the current engine's code has taken of its allowance, which is as large as memory_limit.
size_t loaded_code_bytes();

} // namespace calf
