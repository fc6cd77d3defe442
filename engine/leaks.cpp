#include "engine/leaks.h"

#include <fmt/format.h>

#include <vector>

#include "runtime/model/class.h"
#include "runtime/model/runtime.h"

namespace calf {

std::string release_and_describe_leaks(Runtime& runtime) {
    // The classes are gone by the time the leaked objects are known.
    std::vector<std::string> class_names(runtime.objects.end_id());
    for (uint32_t id = 1; id < runtime.objects.end_id(); ++id) {
        if (const Object* object = runtime.objects.at(id)) class_names[id] = object->cls().display_name();
    }
    runtime.release_values();
    if (runtime.heap.used() == 0) return {};

    std::string report = fmt::format("{} bytes of refcounted values leaked\n", runtime.heap.used());
    for (uint32_t id = 1; id < class_names.size(); ++id) {
        if (const Object* object = runtime.objects.at(id)) {
            report +=
                fmt::format("  object({})#{} with refcount {}\n", class_names[id], id, object->refcount);
        }
    }
    for (uint32_t id = 1; id < runtime.references.end_id(); ++id) {
        if (const Reference* reference = runtime.references.at(id)) {
            report += fmt::format("  a reference with refcount {}\n", reference->refcount);
        }
    }
    return report;
}

} // namespace calf
