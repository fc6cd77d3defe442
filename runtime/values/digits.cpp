#include "runtime/values/digits.h"

#include <fmt/compile.h>

namespace calf {

char* write_any_int(char* out, int64_t number) {
    return fmt::format_to(out, FMT_COMPILE("{}"), number);
}

} // namespace calf
