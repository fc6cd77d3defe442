// ReflectionReference.

#include "library/reflection/reflection.h"
#include "library/reflection/subjects.h"

namespace calf::reflection {
namespace {

struct ReferenceSubject : Subject {
    void visit_children(ChildVisitor& visitor) { visitor.visit(reference); }

    Value reference;
};

Value from_array_element(const Array& array, const Value& key) {
    const Value* element =
        array.find(key.is_int() ? ArrayKey(key.as_int()) : ArrayKey::verbatim(key.as_string()));
    if (element == nullptr) refuse("Array key not found");
    // One that only the array holds binds nothing, unless it leads back to the array.
    const bool is_cycle = element->is_reference() && element->deref().holds(array);
    if (!is_cycle && !element->deref_if_sole().is_reference()) return {};
    return make_reflector("ReflectionReference", ReferenceSubject{.reference = *element});
}

// As long as PHP's. No two references that are alive have the same number.
std::string get_reference_id(const ReferenceSubject& self) {
    return fmt::format("{:020}", self.reference.deref().aux);
}

void refuse_new_reference() {
    refuse("Use ReflectionReference::fromArrayElement() instead");
}

constexpr Builtin kReferenceMethods[] = {
    builtin<from_array_element>(
        "static fromArrayElement(array $array, string|int $key): ?ReflectionReference"),
    builtin<get_reference_id>("getId(): string"),
    kPrivateClone,
    builtin<refuse_new_reference>("private __construct()"),
};

constexpr BuiltinClass kReferenceClasses[] = {
    reflector_class<ReferenceSubject>("final class ReflectionReference", kReferenceMethods),
};

} // namespace

void add_reference_class(Library& library) {
    library.add(kReferenceClasses);
}

} // namespace calf::reflection
