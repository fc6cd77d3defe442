#pragma once

#include <cstdint>
#include <string_view>

#include "runtime/values/array.h"
#include "runtime/values/heap_vector.h"
#include "runtime/values/internal_cell.h"
#include "runtime/values/string_builder.h"

namespace calf::files {

class Stream;

// PHP's PSFS_* constants.
enum class FilterStatus : uint8_t { Failed, FeedMe, PassOn };
enum class FilterFlush : uint8_t { None, Incremental, Closing };

using Buckets = HeapVector<StringRef>;

// One call of one filter.
struct FilterPass {
    Stream& stream;
    FilterFlush flush;
    Buckets input;
    Buckets output;
    bool counts_consumed = false; // Only the first filter of a write does.
    size_t consumed = 0;
};

// Changes the bytes that a stream reads or writes.
class Filter : public InternalCell {
public:
    virtual FilterStatus run(FilterPass& pass) = 0;
    // Called once, when the filter leaves its stream. It may run PHP code.
    virtual void finish() {}

    Stream* stream = nullptr; // While it is on one.
};

// A filter that cares nothing for where one bucket ends and the next begins.
class ByteFilter : public Filter {
public:
    FilterStatus run(FilterPass& pass) final;

protected:
    // Both give false for bad input, after any warning.
    virtual bool convert(std::string_view input, StringBuilder& output) = 0;
    // Gives up what was held back. `flush` is never None, and Closing may come more than once.
    virtual bool drain(FilterFlush /*flush*/, StringBuilder& /*output*/) { return true; }
};

// `parameters` is Undef if the script gave none. Null if the name or the parameters are refused.
using FilterFactory = Ref<Filter> (*)(std::string_view name, const Value& parameters);

// For a folder's add_NAME_builtins(). `pattern` is a name, or ends in ".*", and must outlive the engine.
void register_filter(std::string_view pattern, FilterFactory factory);

// Null, after PHP's warning, on failure.
Ref<Filter> make_filter(std::string_view name, const Value& parameters);

} // namespace calf::files
