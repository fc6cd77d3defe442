// ReflectionType and its subclasses.

#include "library/reflection/reflection.h"
#include "library/reflection/shared_methods.h"

namespace calf::reflection {
namespace {

struct TypeSubject : Subject {
    TypeDeclaration type;
};

// In the order in which PHP lists a union's members.
constexpr TypeMask kUnionMembers[] = {may_be::kStatic, may_be::kCallable, may_be::kObject, may_be::kArray,
                                      may_be::kString, may_be::kInt,      may_be::kFloat,  may_be::kBool,
                                      may_be::kFalse,  may_be::kTrue,     may_be::kNull};

bool is_plain_iterable(const TypeDeclaration& type) {
    return type.says_iterable && type.classes.size() == 1 && (type.mask & ~may_be::kNull) == may_be::kArray;
}

std::string_view reflector_name_for(const TypeDeclaration& type) {
    if (type.is_mixed() || is_plain_iterable(type)) return "ReflectionNamedType";
    const bool has_intersection = !type.classes.empty() && type.classes[0].size() > 1;
    if (has_intersection && type.classes.size() == 1 && type.mask == 0) return "ReflectionIntersectionType";
    const bool is_union = has_intersection || type.to_string().find('|') != std::string::npos;
    return is_union ? "ReflectionUnionType" : "ReflectionNamedType";
}

bool type_allows_null(const TypeSubject& self) {
    return self.type.allows_null();
}

std::string type_to_string(const TypeSubject& self) {
    if (is_plain_iterable(self.type)) return self.type.allows_null() ? "?iterable" : "iterable";
    return self.type.to_string();
}

std::string get_type_name(const TypeSubject& self) {
    const std::string text = type_to_string(self);
    return text.starts_with('?') ? text.substr(1) : text;
}

bool is_builtin_type(const TypeSubject& self) {
    return is_plain_iterable(self.type) || (self.type.classes.empty() && !(self.type.mask & may_be::kStatic));
}

ArrayRef get_union_members(const TypeSubject& self) {
    ArrayRef members = Array::make();
    for (const std::vector<ClassName>& intersection : self.type.classes) {
        members->append(reflect_type({.classes = {intersection}}));
    }
    TypeMask unlisted = self.type.mask;
    for (const TypeMask member : kUnionMembers) {
        if ((unlisted & member) != member) continue;
        members->append(reflect_type({.mask = member}));
        unlisted &= ~member;
    }
    return members;
}

ArrayRef get_intersection_members(const TypeSubject& self) {
    ArrayRef members = Array::make();
    for (const ClassName& member : self.type.classes[0]) {
        members->append(reflect_type({.classes = {{member}}}));
    }
    return members;
}

constexpr Builtin kTypeMethods[] = {
    kPrivateClone,
    builtin<type_allows_null>("tentative allowsNull(): bool"),
    builtin<type_to_string>("__toString(): string"),
};

constexpr Builtin kNamedTypeMethods[] = {
    builtin<get_type_name>("tentative getName(): string"),
    builtin<is_builtin_type>("tentative isBuiltin(): bool"),
};

constexpr Builtin kUnionTypeMethods[] = {builtin<get_union_members>("getTypes(): array")};
constexpr Builtin kIntersectionTypeMethods[] = {builtin<get_intersection_members>("getTypes(): array")};

constexpr BuiltinClass kTypeClasses[] = {
    reflector_class<TypeSubject>("abstract class ReflectionType implements Stringable", kTypeMethods),
    reflector_class<TypeSubject>("class ReflectionNamedType extends ReflectionType", kNamedTypeMethods),
    reflector_class<TypeSubject>("class ReflectionUnionType extends ReflectionType", kUnionTypeMethods),
    reflector_class<TypeSubject>("class ReflectionIntersectionType extends ReflectionType",
                                 kIntersectionTypeMethods),
};

} // namespace

Value reflect_type(const TypeDeclaration& type) {
    if (!type.is_declared()) return {};
    return make_reflector(reflector_name_for(type), TypeSubject{.type = type});
}

void add_type_classes(Library& library) {
    library.add(kTypeClasses);
}

} // namespace calf::reflection
