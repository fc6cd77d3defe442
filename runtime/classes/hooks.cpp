#include "runtime/classes/hooks.h"

#include <unordered_map>

#include "runtime/binding/function_table.h"
#include "runtime/classes/properties.h"
#include "runtime/model/frame.h"
#include "runtime/model/runtime.h"

namespace calf {
namespace {

struct StandInHook {
    FunctionDeclaration declaration;
    const Function* function = nullptr;
};

struct StandInHooks {
    std::unordered_map<const Function*, StandInHook> by_caller;
};

// As in any hook, the access reaches the slot.
Value get_plainly(Frame& frame) {
    const Function& hook = *frame.function;
    return read_property(*frame.this_object(), *hook.declaration.hooked_property, hook.scope);
}

Value set_plainly(Frame& frame) {
    const Function& hook = *frame.function;
    return write_property(*frame.this_object(), *hook.declaration.hooked_property, frame.slots()[0],
                          hook.scope, false);
}

const Function& stand_in_for(const Function& caller, const Property& property, HookKind kind) {
    auto& [declaration, function] = runtime().state<StandInHooks>().by_caller[&caller];
    if (function != nullptr) return *function;
    declaration.kind = FunctionDeclaration::Kind::Method;
    declaration.name = runtime().intern(fmt::format("${}::{}", *property.name, hook_name(kind)));
    declaration.hooked_property = property.name;
    declaration.native = kind == kGetHook ? get_plainly : set_plainly;
    if (kind == kSetHook) {
        declaration.parameters.push_back({.name = runtime().intern("value")});
        declaration.required_count = 1;
    }
    function = &runtime().functions->make(declaration, property.owner);
    return *function;
}

} // namespace

bool is_in_own_hook(const Object& object, const Property& property) {
    const Frame* frame = core().frame;
    if (frame == nullptr) return false;
    const StringRef& name = frame->function->declaration.hooked_property;
    if (!name || !name->equals(*property.name)) return false;
    const Property& hooked = **frame->function->scope->properties.find(*name);
    return hooked.root == property.root && frame->this_object() == &object;
}

const Function& parent_hook(const Function& hook) {
    const Class* parent = hook.scope->parent;
    if (parent == nullptr) throw_error(R"(Cannot use "parent" when current class scope has no parent)");
    const String& name = *hook.declaration.hooked_property;
    const Property* const* entry = parent->properties.find(name);
    if (entry == nullptr) throw_error("Undefined property {}::${}", parent->display_name(), name);
    const Property& property = **entry;
    if (property.modifiers.visibility == Visibility::Private) throw_inaccessible(*parent, property);
    const HookKind kind = hook.parameter_count == 0 ? kGetHook : kSetHook;
    return property.hooks[kind] != nullptr ? *property.hooks[kind] : stand_in_for(hook, property, kind);
}

} // namespace calf
