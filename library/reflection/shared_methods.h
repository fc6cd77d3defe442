#pragma once

#include "library/reflection/modifiers.h"
#include "library/reflection/subjects.h"
#include "runtime/classes/attributes.h"
#include "runtime/model/runtime.h"

// The methods that are the same for several kinds of subject.
namespace calf::reflection {

ArrayRef reflect_attributes(const Annotations* annotations, const AttributePlace& place, const Class* scope,
                            const String* name, int64_t flags);
// Null for no type. `scope` may be null, and then self and parent stay as they are.
Value reflect_type(const TypeDeclaration& type);
// Null for an empty name.
Value reflect_extension(std::string_view name);

// Reflection reaches every member as it is.
inline void set_accessible(bool /*accessible*/) {}

template <typename S>
StringRef get_name(const S& subject) {
    return subject.name();
}

// 0 for a name in no namespace. A closure's name only tells where it was declared.
template <typename S>
size_t namespace_length(const S& subject) {
    if (subject.name().view().starts_with("{closure")) return 0;
    const size_t separator = subject.name().view().rfind('\\');
    return separator == std::string_view::npos ? 0 : separator;
}

template <typename S>
bool in_namespace(const S& subject) {
    return namespace_length(subject) != 0;
}

template <typename S>
StringRef get_namespace_name(const S& subject) {
    return String::make(subject.name().view().substr(0, namespace_length(subject)));
}

template <typename S>
StringRef get_short_name(const S& subject) {
    return String::make(
        subject.name().view().substr(in_namespace(subject) ? namespace_length(subject) + 1 : 0));
}

template <typename S>
Value get_doc_comment(const S& subject) {
    const Annotations* annotations = subject.annotations();
    return annotations && !annotations->doc_comment.empty() ? Value(annotations->doc_comment) : Value(false);
}

template <typename S>
ArrayRef get_attributes(const S& subject, const String* name, int64_t flags) {
    AttributePlace place{.target = subject.target()};
    if constexpr (std::same_as<S, ClassSubject>) place.cls = &subject.declaration();
    if constexpr (std::same_as<S, FunctionSubject>)
        place.is_hook = bool(subject.declaration().hooked_property);
    return reflect_attributes(subject.annotations(), place, subject.scope(), name, flags);
}

template <typename S>
bool is_promoted(const S& subject) {
    return subject.annotations() && subject.annotations()->is_promoted;
}

template <typename S>
bool is_deprecated(const S& subject) {
    return calf::is_deprecated(subject.annotations());
}

template <typename S>
bool has_type(const S& subject) {
    return subject.type().is_declared();
}

template <typename S>
Value get_type(const S& subject) {
    return reflect_type(subject.type());
}

template <typename S>
Value get_value(const S& subject) {
    return subject.value();
}

template <typename S, Visibility Wanted>
bool has_visibility(const S& subject) {
    return subject.modifiers().visibility == Wanted;
}

template <typename S, bool Modifiers::*Flag>
bool has_modifier(const S& subject) {
    return subject.modifiers().*Flag;
}

template <typename S>
int64_t get_modifiers(const S& subject) {
    return modifier_bits_of(subject);
}

template <typename S>
Value get_declaring_class(const S& subject) {
    return reflect_class_or_null(subject.scope());
}

template <typename S>
bool is_user_defined(const S& subject) {
    return subject.is_user_code();
}

template <typename S>
bool is_internal(const S& subject) {
    return !is_user_defined(subject);
}

template <typename S>
Value get_file_name(const S& subject) {
    return is_user_defined(subject) ? Value(subject.declaration().unit->file) : Value(false);
}

template <typename S>
Value get_start_line(const S& subject) {
    return is_user_defined(subject) ? Value(subject.declaration().line) : Value(false);
}

template <typename S>
Value get_end_line(const S& subject) {
    return is_user_defined(subject) ? Value(subject.declaration().end_line) : Value(false);
}

template <typename S>
Value get_extension(const S& subject) {
    return reflect_extension(subject.extension());
}

template <typename S>
Value get_extension_name(const S& subject) {
    const std::string_view name = subject.extension();
    return name.empty() ? Value(false) : Value(name);
}

inline constexpr Builtin kSetAccessible =
    builtin<set_accessible>("tentative setAccessible(bool $accessible): void "
                            "#[Deprecated(since: '8.5', message: 'as it has no effect since PHP 8.1')]");
template <typename S>
inline constexpr Builtin kGetAttributes =
    builtin<get_attributes<S>>("getAttributes(?string $name = null, int $flags = 0): array");
template <typename S>
inline constexpr Builtin kGetName = builtin<get_name<S>>("tentative getName(): string");
template <typename S>
inline constexpr Builtin kGetDocComment =
    builtin<get_doc_comment<S>>("tentative getDocComment(): string|false");
template <typename S>
inline constexpr Builtin kIsPublicMethod =
    builtin<has_visibility<S, Visibility::Public>>("tentative isPublic(): bool");
template <typename S>
inline constexpr Builtin kIsPrivateMethod =
    builtin<has_visibility<S, Visibility::Private>>("tentative isPrivate(): bool");
template <typename S>
inline constexpr Builtin kIsProtectedMethod =
    builtin<has_visibility<S, Visibility::Protected>>("tentative isProtected(): bool");
template <typename S>
inline constexpr Builtin kGetModifiers = builtin<get_modifiers<S>>("tentative getModifiers(): int");
template <typename S>
inline constexpr Builtin kGetDeclaringClass =
    builtin<get_declaring_class<S>>("tentative getDeclaringClass(): ReflectionClass");

} // namespace calf::reflection
