// ReflectionExtension and ReflectionZendExtension.

#include "runtime/settings/extensions.h"

#include "library/reflection/descriptions.h"
#include "library/reflection/reflection.h"
#include "library/reflection/shared_methods.h"
#include "runtime/binding/constants.h"
#include "runtime/binding/signature.h"
#include "runtime/operations/conversions.h"
#include "runtime/output/output.h"
#include "runtime/values/ascii.h"

namespace calf::reflection {
namespace {

struct ExtensionSubject : Subject {
    const String& name() const { return runtime().intern(extension); }

    std::string_view extension;
};

// The built-in ones, and then those that were loaded.
std::vector<std::string_view> extension_names() {
    std::vector<std::string_view> names;
    const auto add = [&](std::string_view name) {
        if (std::find(names.begin(), names.end(), name) == names.end()) names.push_back(name);
    };
    for (const Library::Area& area : runtime().library->areas()) {
        add(area.extension);
    }
    for (const std::string_view extension : runtime().library->class_extensions()) {
        add(extension);
    }
    for (const Extensions::Module& module : Extensions::current().loaded) {
        add(runtime().intern(module.name));
    }
    return names;
}

void construct_extension(This self, std::string_view name) {
    for (const std::string_view extension : extension_names()) {
        if (equals_ignoring_case(extension, name))
            return point_at(self.object, ExtensionSubject{.extension = extension});
    }
    refuse("Extension \"{}\" does not exist", name);
}

// A built-in extension has PHP's version.
Value get_version(const ExtensionSubject& self) {
    const Extensions::Module* module = Extensions::current().find(self.extension);
    if (module == nullptr) return *find_constant("PHP_VERSION");
    return module->version.empty() ? Value() : Value(module->version);
}

std::vector<FunctionSubject> functions_in(const ExtensionSubject& self) {
    std::vector<FunctionSubject> functions;
    for (const Library::Area& area : runtime().library->areas()) {
        if (area.extension != self.extension) continue;
        for (const Builtin& function : area.functions) {
            functions.push_back(function_of(function_name_in(function.signature)));
        }
    }
    return functions;
}

std::vector<const Class*> classes_in(const ExtensionSubject& self) {
    const Library& library = *runtime().library;
    std::vector<const Class*> classes;
    for (size_t index = 0; index < library.classes().size(); ++index) {
        if (library.class_extensions()[index] == self.extension)
            classes.push_back(&builtin_class(class_name_in(library.classes()[index]->header)));
    }
    return classes;
}

std::vector<ConstantSubject> constants_in(const ExtensionSubject& self) {
    std::vector<ConstantSubject> constants;
    for (const Library::ConstantTable& table : runtime().library->constant_tables()) {
        if (table.extension != self.extension) continue;
        for (const BuiltinConstant& constant : table.constants) {
            constants.push_back({.constant = find_global_constant(constant.name)});
        }
    }
    return constants;
}

std::vector<SettingInfo> settings_in(const ExtensionSubject& self) {
    std::vector<SettingInfo> settings = built_in_settings();
    std::erase_if(settings, [&](const SettingInfo& each) { return each.extension != self.extension; });
    return settings;
}

ArrayRef get_functions(const ExtensionSubject& self) {
    ArrayRef functions = Array::make();
    for (const FunctionSubject& function : functions_in(self)) {
        functions->set(function.name(), reflect_function(function));
    }
    return functions;
}

ArrayRef get_extension_constants(const ExtensionSubject& self) {
    ArrayRef values = Array::make();
    for (const ConstantSubject& constant : constants_in(self)) {
        values->set(constant.name(), constant.value());
    }
    return values;
}

ArrayRef get_ini_entries(const ExtensionSubject& self) {
    ArrayRef values = Array::make();
    for (const SettingInfo& setting : settings_in(self)) {
        values->set(setting.name, *runtime().settings.get(setting.name));
    }
    return values;
}

ArrayRef get_classes(const ExtensionSubject& self) {
    ArrayRef classes = Array::make();
    for (const Class* cls : classes_in(self)) {
        classes->set(*cls->name, reflect_class(*cls));
    }
    return classes;
}

ArrayRef get_class_names(const ExtensionSubject& self) {
    ArrayRef names = Array::make();
    for (const Class* cls : classes_in(self)) {
        names->append(cls->name);
    }
    return names;
}

// No extension here needs another.
ArrayRef get_dependencies(const ExtensionSubject& /*self*/) {
    return Array::empty();
}

void print_info(const ExtensionSubject& self) {
    echo(fmt::format("\n{0}\n\n{0} => enabled\n", self.extension));
}

// Each stays until the engine ends.
template <bool Answer>
bool tell_lifetime(const ExtensionSubject& /*self*/) {
    return Answer;
}

std::string describe_settings(const ExtensionSubject& self) {
    std::string text;
    for (const SettingInfo& setting : settings_in(self)) {
        text += fmt::format("    Entry [ {} <{}> ]\n      Current = '{}'\n    }}\n", setting.name,
                            setting.is_open_to_scripts ? "ALL" : "PERDIR,SYSTEM",
                            *runtime().settings.get(setting.name));
    }
    return text.empty() ? text : fmt::format("\n  - INI {{\n{}  }}\n", text);
}

std::string describe_extension(const ExtensionSubject& self) {
    const std::vector<std::string_view> names = extension_names();
    const Value version = get_version(self);
    std::string text =
        fmt::format("Extension [ <persistent> extension #{} {} version {} ] {{\n",
                    std::find(names.begin(), names.end(), self.extension) - names.begin(), self.extension,
                    version.is_null() ? "<no_version>" : version.as_string().view());
    text += describe_settings(self);

    Section constants("Constants");
    for (const ConstantSubject& constant : constants_in(self)) {
        constants.add(describe_constant(constant, kMemberIndent));
    }
    if (!constants.is_empty()) text += constants.text({});

    std::string functions;
    for (const FunctionSubject& function : functions_in(self)) {
        functions += describe_function(function, kMemberIndent);
    }
    if (!functions.empty()) text += fmt::format("\n  - Functions {{\n{}  }}\n", functions);

    Section classes("Classes", "\n");
    for (const Class* cls : classes_in(self)) {
        classes.add(describe_class({.cls = cls}, kMemberIndent));
    }
    if (!classes.is_empty()) text += classes.text({});
    return text + "}\n";
}

// calf loads none.
void construct_zend_extension(std::string_view name) {
    refuse("Zend Extension \"{}\" does not exist", name);
}

constexpr Builtin kExtensionMethods[] = {
    kPrivateClone,
    builtin<construct_extension>("__construct(string $name)"),
    builtin<describe_extension>("__toString(): string"),
    kGetName<ExtensionSubject>,
    builtin<get_version>("tentative getVersion(): ?string"),
    builtin<get_functions>("tentative getFunctions(): array"),
    builtin<get_extension_constants>("tentative getConstants(): array"),
    builtin<get_ini_entries>("tentative getINIEntries(): array"),
    builtin<get_classes>("tentative getClasses(): array"),
    builtin<get_class_names>("tentative getClassNames(): array"),
    builtin<get_dependencies>("tentative getDependencies(): array"),
    builtin<print_info>("tentative info(): void"),
    builtin<tell_lifetime<true>>("tentative isPersistent(): bool"),
    builtin<tell_lifetime<false>>("tentative isTemporary(): bool"),
};

// No instance gets a subject, so all but the constructor throw the error for that.
constexpr Builtin kZendExtensionMethods[] = {
    kPrivateClone,
    builtin<construct_zend_extension>("__construct(string $name)"),
    builtin<refuse_without_subject>("__toString(): string"),
    builtin<refuse_without_subject>("tentative getName(): string"),
    builtin<refuse_without_subject>("tentative getVersion(): string"),
    builtin<refuse_without_subject>("tentative getAuthor(): string"),
    builtin<refuse_without_subject>("tentative getURL(): string"),
    builtin<refuse_without_subject>("tentative getCopyright(): string"),
};

constexpr BuiltinClass kExtensionClasses[] = {
    reflector_class<ExtensionSubject>("class ReflectionExtension implements Stringable, Reflector",
                                      kExtensionMethods, "public string $name;"),
    reflector_class<ExtensionSubject>("class ReflectionZendExtension implements Stringable, Reflector",
                                      kZendExtensionMethods, "public string $name;"),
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
