#include "runtime/loading/unit_table.h"

#include <algorithm>
#include <iterator>
#include <list>
#include <utility>

#include "runtime/binding/function_table.h"
#include "runtime/errors/errors.h"
#include "runtime/model/runtime.h"
#include "runtime/model/services.h"
#include "runtime/support/byte_count.h"

namespace calf {
namespace {

size_t size_of(const FunctionDeclaration& function) {
    return sizeof function + byte_count_of(function.parameters, function.statics) +
           function.body.byte_count();
}

size_t size_of(const Annotations& annotations) {
    size_t bytes = sizeof annotations + annotations.doc_comment.size() + annotations.default_source.size() +
                   byte_count_of(annotations.attributes);
    for (const AttributeDeclaration& attribute : annotations.attributes) {
        bytes += byte_count_of(attribute.arguments);
    }
    return bytes;
}

size_t size_of(const Unit& unit) {
    size_t bytes = sizeof unit + byte_count_of(unit.functions, unit.classes, unit.top_level_functions,
                                               unit.annotations, unit.annotation_thunks);
    for (const auto& function : unit.functions) {
        bytes += size_of(*function);
    }
    for (const auto& thunk : unit.annotation_thunks) {
        bytes += size_of(*thunk);
    }
    for (const auto& annotations : unit.annotations) {
        bytes += size_of(*annotations);
    }
    for (const auto& cls : unit.classes) {
        bytes += sizeof *cls + byte_count_of(cls->constants, cls->properties, cls->methods, cls->interfaces);
    }
    return bytes;
}

} // namespace

UnitRef UnitTable::add(std::unique_ptr<Unit> unit) {
    const size_t bytes = size_of(*unit);
    added_bytes_ += bytes;
    return entries_.emplace_back(Entry{std::move(unit), HeapCharge(bytes)}).unit.get();
}

void UnitTable::free_unused() {
    constexpr size_t kLeastWorthwhile = size_t{16} << 10;
    if (added_bytes_ < kLeastWorthwhile + entries_.size() * sizeof(Entry)) return;
    added_bytes_ = 0;
    const auto first_unused = std::partition(entries_.begin(), entries_.end(),
                                             [](const Entry& entry) { return entry.unit->holders != 0; });
    if (first_unused == entries_.end()) return;

    // A destructor may load more code.
    std::vector<Entry> unused(std::make_move_iterator(first_unused), std::make_move_iterator(entries_.end()));
    entries_.erase(first_unused, entries_.end());
    std::list<Function> functions;
    for (const Entry& entry : unused) {
        runtime().functions->take_functions_of(*entry.unit, functions);
    }
    for (const Function& function : functions) {
        function.statics.clear();
    }
    functions.clear();
    ++generation_;
    runtime().executor->forget_freed_code();
    unused.clear();
    runtime().interned.forget_unused();
    check_pending();
}

} // namespace calf
