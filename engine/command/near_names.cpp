#include "engine/command/near_names.h"

#include <fmt/format.h>

#include <algorithm>
#include <numeric>
#include <utility>
#include <vector>

#include "library/core/left_out.h"
#include "runtime/binding/function_table.h"
#include "runtime/binding/library.h"
#include "runtime/model/runtime.h"
#include "runtime/values/ascii.h"

namespace calf {
namespace {

constexpr size_t kMostSlips = 3;

std::string_view without_namespace(std::string_view name) {
    return name.substr(name.rfind('\\') + 1);
}

// Edits in any case, where swapping two neighbours is one: the commonest slip in typing.
size_t count_slips(std::string_view from, std::string_view to) {
    const auto same = [&](size_t i, size_t j) { return to_lower(from[i]) == to_lower(to[j]); };
    std::vector<size_t> row(to.size() + 1);
    std::iota(row.begin(), row.end(), 0);
    std::vector<size_t> above = row;
    for (size_t i = 0; i < from.size(); ++i) {
        const std::vector<size_t> two_above = std::exchange(above, row);
        row[0] = i + 1;
        for (size_t j = 0; j < to.size(); ++j) {
            row[j + 1] = std::min({row[j] + 1, above[j + 1] + 1, above[j] + (same(i, j) ? 0 : 1)});
            const bool is_swap = i > 0 && j > 0 && same(i, j - 1) && same(i - 1, j);
            if (is_swap) row[j + 1] = std::min(row[j + 1], two_above[j - 1] + 1);
        }
    }
    return row.back();
}

// The script's own come first, to win a tie.
std::vector<std::string_view> function_names() {
    std::vector<std::string_view> names;
    for (const Function& function : runtime().functions->all()) {
        const FunctionDeclaration& declaration = function.declaration;
        if (declaration.kind == FunctionDeclaration::Kind::Function && !function.is_builtin())
            names.push_back(*declaration.name);
    }
    for (const Library::Area& area : runtime().library->areas()) {
        for (const Builtin& builtin : area.functions) {
            names.push_back(builtin.signature.substr(0, builtin.signature.find('(')));
        }
    }
    return names;
}

} // namespace

std::string_view nearest_function(std::string_view name) {
    const std::string_view typed = without_namespace(name);
    size_t fewest = std::min((typed.size() + 1) / 4, kMostSlips) + 1;
    std::string_view nearest;
    for (const std::string_view known : function_names()) {
        const std::string_view word = without_namespace(known);
        if (word.size() >= typed.size() + fewest || typed.size() >= word.size() + fewest) continue;
        if (const size_t slips = count_slips(typed, word); slips < fewest) {
            fewest = slips;
            nearest = known;
        }
    }
    return nearest;
}

std::string suggestion_for(std::string_view undefined_function) {
    const std::string_view extension = extension_left_out(Missing::Function, undefined_function);
    if (!extension.empty()) return fmt::format("calf lacks this function of PHP's {} extension", extension);
    const std::string_view nearest = nearest_function(undefined_function);
    return nearest.empty() ? "" : fmt::format("did you mean {}()?", nearest);
}

} // namespace calf
