#include "library/reflection/instances.h"

#include "library/core/forwarding.h"
#include "runtime/classes/construction.h"
#include "runtime/classes/instances.h"

namespace calf::reflection {
namespace {

template <typename Call>
ObjectRef construct_instance(const Class& cls, bool has_arguments, Call call) {
    return instantiate_with(cls, [&](Object& object) {
        const Function* constructor =
            constructor_for(cls, cls.magic.construct ? cls.magic.construct->scope : &cls);
        if (!is_public_or_absent(constructor))
            refuse("Access to non-public constructor of class {}", cls.display_name());
        if (constructor != nullptr) {
            call(bound_method(object, *constructor));
        } else if (has_arguments) {
            refuse("Class {} does not have a constructor, so you cannot pass any constructor arguments",
                   cls.display_name());
        }
    });
}

} // namespace

ObjectRef new_instance(Frame& frame, const ClassSubject& self, Arguments arguments) {
    return construct_instance(*self.cls, !arguments.empty(), [&](const Callable& constructor) {
        forward_call(frame, constructor, arguments);
        check_pending();
    });
}

ObjectRef new_instance_args(const ClassSubject& self, const Array& arguments) {
    return construct_instance(*self.cls, !arguments.is_empty(),
                              [&](const Callable& constructor) { constructor.apply(arguments); });
}

ObjectRef new_instance_without_constructor(const ClassSubject& self) {
    const Class& cls = *self.cls;
    if (cls.is_builtin() && cls.modifiers.is_final && (cls.native != nullptr || cls.is_throwable)) {
        refuse("Class {} is an internal class marked as final that cannot be instantiated without invoking "
               "its constructor",
               cls.display_name());
    }
    return instantiate(cls);
}

} // namespace calf::reflection
