#include "runtime/model/function.h"

#include "runtime/model/class.h"

namespace calf {
namespace {

uint16_t plain_mask_of(const Parameter& parameter) {
    const TypeDeclaration& type = parameter.type;
    if (parameter.by_reference) return type.plain_mask() == may_be::kAny ? may_be::kReference : 0;
    // A callable is checked when it is unpacked.
    const TypeMask callables = may_be::kString | may_be::kArray | may_be::kObject;
    return type.plain_mask() | (type.mask & may_be::kCallable ? callables : 0);
}

} // namespace

Function::Function(const FunctionDeclaration& source, const Class* owner)
    : parameter_count(static_cast<uint32_t>(source.parameters.size()) - (source.is_variadic() ? 1 : 0)),
      native(source.native),
      required_count(source.required_count),
      declaration(source),
      scope(owner),
      name(source.name ? source.name : String::empty()),
      modifiers(source.modifiers),
      statics(source.statics.size(), Value::undef()) {
    for (uint32_t position = 0; position < kMaskedPositions; ++position) {
        const Parameter* parameter = parameter_at(position);
        if (parameter == nullptr) break;
        if (parameter->by_reference) reference_mask |= uint64_t{1} << position;
        if (is_builtin() && position < plain_masks.size()) plain_masks[position] = plain_mask_of(*parameter);
    }
    if (is_builtin() && takes_by_reference(0)) referenced_mask = source.parameters[0].type.plain_mask();
}

const Parameter* Function::parameter_at(uint32_t position) const {
    if (position < parameter_count) return &declaration.parameters[position];
    return declaration.is_variadic() ? &declaration.parameters.back() : nullptr;
}

std::string Function::display_name() const {
    std::string text;
    if (scope != nullptr) text.append(scope->display_name()).append("::");
    return text.append(name->view());
}

} // namespace calf
