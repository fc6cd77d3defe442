// ReflectionExtension, for the built-in extensions.

#include "library/reflection/reflection.h"
#include "library/reflection/shared_methods.h"
#include "runtime/binding/constants.h"
#include "runtime/binding/signature.h"
#include "runtime/values/ascii.h"

namespace calf::reflection {
namespace {

struct ExtensionSubject : Subject {
    const String& name() const { return runtime().intern(extension); }

    std::string_view extension;
};

std::string_view extension_named(std::string_view name) {
    const Library& library = *runtime().library;
    for (const Library::Area& area : library.areas()) {
        if (equals_ignoring_case(area.extension, name)) return area.extension;
    }
    for (const std::string_view extension : library.class_extensions()) {
        if (equals_ignoring_case(extension, name)) return extension;
    }
    refuse("Extension \"{}\" does not exist", name);
}

void construct_extension(This self, std::string_view name) {
    point_at(self.object, ExtensionSubject{.extension = extension_named(name)});
}

// A built-in extension has PHP's version.
Value get_version(const ExtensionSubject& /*self*/) {
    return *find_constant("PHP_VERSION");
}

ArrayRef get_functions(const ExtensionSubject& self) {
    ArrayRef functions = Array::make();
    for (const Library::Area& area : runtime().library->areas()) {
        if (area.extension != self.extension) continue;
        for (const Builtin& function : area.functions) {
            const std::string_view name = function_name_in(function.signature);
            functions->set(name, make_reflector("ReflectionFunction", function_of(name)));
        }
    }
    return functions;
}

ArrayRef get_class_names(const ExtensionSubject& self) {
    const Library& library = *runtime().library;
    ArrayRef names = Array::make();
    for (size_t index = 0; index < library.classes().size(); ++index) {
        if (library.class_extensions()[index] == self.extension)
            names->append(class_name_in(library.classes()[index]->header));
    }
    return names;
}

ArrayRef get_classes(const ExtensionSubject& self) {
    const ArrayRef names = get_class_names(self);
    ArrayRef classes = Array::make();
    for (const auto [key, name] : *names) {
        classes->set(name.as_string(), reflect_class(builtin_class(name.as_string())));
    }
    return classes;
}

constexpr Builtin kExtensionMethods[] = {
    builtin<construct_extension>("__construct(string $name)"),
    kGetName<ExtensionSubject>,
    builtin<get_version>("tentative getVersion(): ?string"),
    builtin<get_functions>("tentative getFunctions(): array"),
    builtin<get_classes>("tentative getClasses(): array"),
    builtin<get_class_names>("tentative getClassNames(): array"),
};

constexpr BuiltinClass kExtensionClasses[] = {
    reflector_class<ExtensionSubject>("class ReflectionExtension", kExtensionMethods, "public string $name;"),
};

} // namespace

Value reflect_extension(std::string_view name) {
    if (name.empty()) return {};
    return make_reflector("ReflectionExtension", ExtensionSubject{.extension = name});
}

void add_extension_classes(Library& library) {
    library.add(kExtensionClasses);
}

} // namespace calf::reflection
