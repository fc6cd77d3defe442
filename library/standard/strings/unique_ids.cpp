#include <chrono>
#include <string>

#include "library/random/random.h"
#include "library/standard/strings/tables.h"
#include "library/standard/strings/text.h"
#include "runtime/model/runtime.h"

namespace calf {
namespace {

struct LastUniqueId {
    int64_t microseconds = 0;
};

// Waits for the clock to move on from the last call.
int64_t unused_microsecond() {
    using namespace std::chrono;
    int64_t& last = runtime().state<LastUniqueId>().microseconds;
    for (const int64_t previous = last; last == previous;) {
        last = duration_cast<microseconds>(system_clock::now().time_since_epoch()).count();
    }
    return last;
}

std::string uniqid(std::string_view prefix, bool more_entropy) {
    const int64_t now = unused_microsecond();
    std::string id =
        fmt::format("{}{:08x}{:05x}", until_nul(prefix), now / std::micro::den, now % std::micro::den);
    if (more_entropy) id += fmt::format("{:.8f}", random_fraction() * 10);
    return id;
}

constexpr Builtin kUniqueIdsFunctions[] = {
    builtin<uniqid>("uniqid(string $prefix = '', bool $more_entropy = false): string"),
};

} // namespace

void add_unique_id_functions(Library& library) {
    library.add(kStringsArea, kUniqueIdsFunctions);
}

} // namespace calf
