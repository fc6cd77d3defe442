// The functions behind the keywords exit, die and clone.

#include "library/core/core_tables.h"
#include "runtime/binding/library.h"
#include "runtime/classes/instances.h"
#include "runtime/model/runtime.h"
#include "runtime/output/output.h"

namespace calf {
namespace {

void exit_script(Frame& frame, const Value& status) {
    if (status.is_int() && frame.argument_count > 0) raise_exit(static_cast<int>(status.as_int()));
    if (status.is_string()) echo(status.as_string());
    check_pending();
    raise_exit(runtime().exit_status);
}

ObjectRef clone_with(Object& object, const Array& changes) {
    return clone_object(object, calling_scope(), &changes);
}

constexpr Builtin kKeywordFunctions[] = {
    builtin<exit_script>("exit(string|int $status = 0): never"),
    builtin<exit_script>("die(string|int $status = 0): never"),
    builtin<clone_with>("clone(object $object, array $withProperties = []): object"),
};

} // namespace

void add_keyword_functions(Library& library) {
    library.add("keywords", kKeywordFunctions);
}

} // namespace calf
