#pragma once

#include "optimizer/optimizer.h"
#include "runtime/model/services.h"

namespace calf {

class Sampler;

// Joins the compiler and the optimizer to the runtime.
class UnitLoader final : public Loader {
public:
    explicit UnitLoader(OptimizerOptions options) : options_(options) {}

    static UnitLoader& current();

    UnitRef load(std::string_view source, const String& file, Start start) override;
    Bytecode prepare(const Function& function) override;
    bool can_inline(const Function& callee) override;
    std::optional<HotCode> inline_calls(const Function& caller, std::span<const HotCall> calls) override;
    const OptimizerOptions& options() const { return options_; }

    Sampler* sampler = nullptr; // While a profile is taken.

private:
    OptimizerOptions options_;
};

} // namespace calf
