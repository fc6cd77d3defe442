// spl_classes().

#include <algorithm>
#include <vector>

#include "library/spl/spl.h"
#include "runtime/binding/signature.h"
#include "runtime/model/runtime.h"

namespace calf::spl {
namespace {

ArrayRef spl_classes() {
    const Library& library = *runtime().library;
    std::vector<std::string_view> names;
    for (size_t index = 0; index < library.classes().size(); ++index) {
        if (library.class_extensions()[index] == "SPL")
            names.push_back(class_name_in(library.classes()[index]->header));
    }
    std::sort(names.begin(), names.end());
    ArrayRef list = Array::make_hash(names.size());
    for (const std::string_view name : names) {
        list->set(name, name);
    }
    return list;
}

constexpr Builtin kClassListFunctions[] = {builtin<spl_classes>("spl_classes(): array")};

} // namespace

void add_class_list(Library& library) {
    library.add("classes", kClassListFunctions);
}

} // namespace calf::spl
