#pragma once

#include "optimizer/optimizer.h"
#include "runtime/model/services.h"

namespace calf {

// Joins the compiler and the optimizer to the runtime.
class UnitLoader final : public Loader {
public:
    explicit UnitLoader(OptimizerOptions options) : options_(options) {}

    UnitRef load(std::string_view source, const String& file, Start start) override;
    Bytecode prepare(const Function& function) override;
    bool can_inline(const Function& callee) override;
    std::optional<HotCode> inline_calls(const Function& caller, std::span<const HotCall> calls) override;
    const OptimizerOptions& options() const { return options_; }

private:
    OptimizerOptions options_;
};

} // namespace calf
