#include "repl/session/holders.h"

#include <fmt/format.h>

#include "engine/command/excerpt.h"
#include "engine/copies/holder_search.h"
#include "repl/session/console.h"
#include "runtime/operations/conversions.h"

namespace calf {
namespace {

constexpr size_t kMostHoldersListed = 20;

std::string describe_cell(std::string_view title, const HeapCell& cell) {
    std::string text = fmt::format("{}, refcount {}\n", title, cell.refcount);
    size_t listed = 0;
    search_for_holders(cell, [&](const Holder& holder) {
        const bool is_literal =
            holder.kind == Holder::Kind::Constant && !holder.is_code && !holder.place.file.empty();
        text += fmt::format(
            "  {}\n", safe_for_terminal(is_literal ? holder.path + " in " + holder.place.file : holder.path));
        return ++listed == kMostHoldersListed;
    });
    if (cell.refcount > listed) {
        text += fmt::format("  and {} more{}\n", cell.refcount - listed,
                            listed == kMostHoldersListed ? "" : ", in the engine");
    }
    return text;
}

std::string title_of(const Value& value) {
    if (value.is_array())
        return fmt::format("array of {}", counted(value.peek_array().size(), "element", "elements"));
    if (value.is_string())
        return fmt::format("string of {}", counted(value.as_string().size(), "byte", "bytes"));
    if (value.is_object()) return fmt::format("{}#{}", type_name(value), value.as_object().id());
    return std::string(type_name(value));
}

} // namespace

std::string describe_holders(const Value& place) {
    const std::string binding = place.is_reference() ? describe_cell("reference", place.as_cell()) : "";
    const Value& value = place.deref();
    if (!value.is_counted()) return fmt::format("{}{}, not refcounted\n", binding, title_of(value));
    return binding + describe_cell(title_of(value), value.as_cell());
}

} // namespace calf
