#include "runtime/model/folded_names.h"

#include "runtime/values/ascii.h"
#include "runtime/values/lookup_cache.h"

namespace calf {
namespace {

struct FoldedNames : LookupCache<StringRef> {};

} // namespace

StringRef folded_name(const String& name) {
    constexpr size_t kLongestKept = 128;
    if (name.size() > kLongestKept) return lowercase_copy(name);
    return core().state<FoldedNames>().find(name, [&] { return lowercase_copy(name); });
}

} // namespace calf
