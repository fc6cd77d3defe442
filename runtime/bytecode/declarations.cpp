#include "runtime/bytecode/declarations.h"

#include "runtime/values/ascii.h"

namespace calf {

const AttributeDeclaration* find_attribute(const Annotations* annotations, std::string_view name) {
    if (annotations == nullptr) return nullptr;
    for (const AttributeDeclaration& attribute : annotations->attributes) {
        if (equals_ignoring_case(*attribute.name, name)) return &attribute;
    }
    return nullptr;
}

} // namespace calf
