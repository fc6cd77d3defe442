#include "library/reflection/modifiers.h"

namespace calf::reflection {
namespace {

constexpr int64_t kIsPublic = 1;
constexpr int64_t kIsProtected = 2;
constexpr int64_t kIsPrivate = 4;
constexpr int64_t kIsStatic = 16;
constexpr int64_t kIsFinal = 32;
constexpr int64_t kIsAbstract = 64;
constexpr int64_t kIsReadonly = 128;
constexpr int64_t kIsVirtual = 512;
constexpr int64_t kIsProtectedSet = 2048;
constexpr int64_t kIsPrivateSet = 4096;
constexpr int64_t kIsReadonlyClass = 65536;

int64_t shared_bits(const Modifiers& modifiers) {
    return (modifiers.is_final ? kIsFinal : 0) | (modifiers.is_abstract ? kIsAbstract : 0);
}

} // namespace

int64_t member_bits(const Modifiers& modifiers) {
    int64_t bits = kIsPublic << static_cast<int>(modifiers.visibility) | shared_bits(modifiers);
    if (modifiers.is_static) bits |= kIsStatic;
    if (modifiers.is_readonly) bits |= kIsReadonly;
    if (modifiers.set_visibility == Visibility::Protected) bits |= kIsProtectedSet;
    if (modifiers.set_visibility == Visibility::Private) bits |= kIsPrivateSet;
    return bits;
}

int64_t modifier_bits_of(const PropertySubject& property) {
    return member_bits(property.modifiers()) | (property.is_virtual() ? kIsVirtual : 0);
}

int64_t class_bits(const Modifiers& modifiers) {
    return shared_bits(modifiers) | (modifiers.is_readonly ? kIsReadonlyClass : 0);
}

ArrayRef modifier_names(int64_t bits) {
    ArrayRef names = Array::make();
    if (bits & kIsAbstract) names->append("abstract");
    if (bits & kIsFinal) names->append("final");
    if (bits & kIsVirtual) names->append("virtual");
    const int64_t visibility = bits & (kIsPublic | kIsProtected | kIsPrivate);
    if (visibility == kIsPublic) names->append("public");
    if (visibility == kIsProtected) names->append("protected");
    if (visibility == kIsPrivate) names->append("private");
    const int64_t set_visibility = bits & (kIsProtectedSet | kIsPrivateSet);
    if (set_visibility == kIsProtectedSet) names->append("protected(set)");
    if (set_visibility == kIsPrivateSet) names->append("private(set)");
    if (bits & kIsStatic) names->append("static");
    if (bits & (kIsReadonly | kIsReadonlyClass)) names->append("readonly");
    return names;
}

} // namespace calf::reflection
