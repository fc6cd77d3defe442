#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <utility>
#include <vector>

#include "runtime/values/array.h"
#include "runtime/values/upcalls.h"

namespace calf {

// Why a value was still shared, in the script's own terms.
struct CopyReason {
    std::string text;
    std::string fix; // Empty if there is none.
};

// What one line of a script copied.
struct CopySite {
    std::string file;
    uint32_t line = 0;
    uint64_t copies = 0;
    uint64_t bytes = 0;
    CopyReason reason;
    uint64_t explained_bytes = 0; // The size of the copy that the reason is about.
};

// Where arrays and strings were copied because something else held them too.
class CopyLog {
public:
    static CopyLog& current();

    void record(SourceLine written_at, const HeapCell& original, uint64_t bytes, bool is_being_read);
    // Largest first.
    std::vector<CopySite> sites() const;

    bool is_on = false;

private:
    std::map<std::pair<const String*, uint32_t>, CopySite> sites_;
};

// Looks for whatever else holds the value that the running code is about to copy.
CopyReason explain_copy(const HeapCell& original);
// Looks for what holds the outdated array that the running code is about to read.
CopyReason explain_read(const Array& old, SourceLine written_at);

} // namespace calf
