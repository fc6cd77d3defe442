#pragma once

#include <cstdint>
#include <vector>

#include "runtime/model/frame.h"
#include "runtime/traces/traces.h"
#include "runtime/values/heap_vector.h"

namespace calf {

// The calls that were in progress at one moment. Taking the record is cheap. It is what an exception holds
// until a script looks at its trace, which few do.
class CallRecord final : public InternalCell {
public:
    explicit CallRecord(TraceOptions options);

    // As debug_backtrace() gives it.
    ArrayRef to_array() const;

    void visit_children(ChildVisitor& visitor) override;

private:
    struct Call {
        StringRef function; // Null for an include or eval.
        const Class* cls = nullptr;
        StringRef file; // Of the code that made the call; null if a built-in did.
        uint32_t line = 0;
        uint32_t argument_count = 0;
        IncludeKind inclusion = IncludeKind::Include;
        bool has_this = false;
        bool has_arguments = false;
        bool has_argument_array = false; // Then that array stands for all of them.
    };

    bool has_room() const {
        return options_.limit == 0 || static_cast<int64_t>(calls_.size()) < options_.limit;
    }
    Call& add_entry(const Frame* site, uint32_t line);
    void add_constant_expression(const Frame* user);
    void add_call(Call& call, const Frame& frame);
    void add_arguments(Call& call, const Frame& frame);
    void add_inclusion(Call& call, const Frame& included, const Op& op);
    ArrayRef to_entry(const Call& call, const Value*& values) const;

    TraceOptions options_;
    HeapVector<Call> calls_;
    // For each call in turn: its object if that was asked for, then its arguments.
    HeapVector<Value> values_;
};

} // namespace calf
