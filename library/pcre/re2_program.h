#pragma once

#include <memory>
#include <string_view>
#include <vector>

#include "modules/regex.h"
#include "runtime/loading/modules.h"

namespace calf::regex {

// A compiled RE2 pattern.
class Re2Program {
public:
    // Null if RE2 refuses the expression.
    static std::unique_ptr<Re2Program> compile(std::string_view expression, bool is_utf8) {
        re2::RE2* compiled = module().compile(expression, is_utf8);
        return compiled != nullptr ? std::make_unique<Re2Program>(compiled) : nullptr;
    }

    explicit Re2Program(re2::RE2* compiled) : compiled_(compiled, module().destroy) {}

    // The whole match and each group, with null data for one that took no part. Empty if there is no match.
    std::vector<std::string_view> match(std::string_view subject, size_t start, bool is_anchored) const {
        std::vector<std::string_view> groups(module().count_groups(*compiled_) + 1);
        if (!module().match(*compiled_, subject, start, is_anchored, groups)) groups.clear();
        return groups;
    }

private:
    static const RegexModule& module() { return require_module<RegexModule>(); }

    std::unique_ptr<re2::RE2, void (*)(re2::RE2*)> compiled_;
};

} // namespace calf::regex
