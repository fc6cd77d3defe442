// Class entries, and the classes that extensions declare through them.
#include "embed/zend/classes.h"

#include <cstdarg>
#include <cstddef>
#include <deque>
#include <memory>
#include <unordered_map>
#include <utility>
#include <vector>

#include "embed/zend/call.h"
#include "embed/zend/faces.h"
#include "embed/zend/functions.h"
#include "embed/zend/objects.h"
#include "runtime/binding/library.h"
#include "runtime/calls/methods.h"
#include "runtime/classes/class_names.h"
#include "runtime/classes/class_table.h"
#include "runtime/model/runtime.h"
#include "runtime/values/ascii.h"

namespace calf::zend {
namespace {

// What MINIT has said of a class.
struct Definition {
    ClassDeclaration declaration;
    BuiltinClass traits;
    std::vector<const zend_class_entry*> interfaces;
};

struct ClassEntry : zend_class_entry {
    const Class* cls = nullptr;             // Null until it is linked.
    std::unique_ptr<Definition> definition; // Only for an extension's.
    zend_class_entry* self = this;          // The API gives the address of a pointer.
};

struct ClassEntries {
    std::deque<ClassEntry> all;
    std::unordered_map<const Class*, ClassEntry*> by_class;
    HashTable functions{};
    HashTable classes{};
};

ClassEntries& entries() {
    return runtime().state<ClassEntries>();
}

ClassEntry& full_entry(const zend_class_entry& entry) {
    return static_cast<ClassEntry&>(const_cast<zend_class_entry&>(entry));
}

ClassEntry* find_entry(std::string_view name) {
    if (const Class* cls = find_class(name)) return &full_entry(entry_for(*cls));
    for (ClassEntry& entry : entries().all) {
        if (entry.cls == nullptr && equals_ignoring_case(entry.name, name)) return &entry;
    }
    return nullptr;
}

void* search_methods(const HashTable* table, const char* name, size_t length) {
    const char* entry = reinterpret_cast<const char*>(table) - offsetof(zend_class_entry, function_table);
    return handle_of(class_of(*reinterpret_cast<const zend_class_entry*>(entry)).find_method({name, length}));
}

void* search_functions(const HashTable* /*table*/, const char* name, size_t length) {
    return handle_of(find_function({name, length}));
}

void* search_classes(const HashTable* /*table*/, const char* name, size_t length) {
    ClassEntry* entry = find_entry({name, length});
    return entry != nullptr ? &entry->self : nullptr;
}

ClassEntry& add_entry(const String& name, zend_class_entry* parent) {
    ClassEntry& entry = entries().all.emplace_back();
    entry.name = name.c_str();
    entry.name_length = static_cast<zend_uint>(name.size());
    entry.parent = parent;
    entry.function_table.calf_search = search_methods;
    if (parent != nullptr) entry.create_object = parent->create_object;
    return entry;
}

void bind_entry(ClassEntry& entry, const Class& cls) {
    entry.cls = &cls;
    entry.type = cls.is_builtin() ? ZEND_INTERNAL_CLASS : ZEND_USER_CLASS;
    entry.constructor = handle_of(cls.magic.construct);
    if (cls.kind == ClassKind::Interface) entry.ce_flags |= ZEND_ACC_INTERFACE;
    if (cls.modifiers.is_abstract) entry.ce_flags |= ZEND_ACC_EXPLICIT_ABSTRACT_CLASS;
    if (cls.modifiers.is_final) entry.ce_flags |= ZEND_ACC_FINAL_CLASS;
    entries().by_class.emplace(&cls, &entry);
}

// In PHP 5, a method with the name of its class is the constructor.
void declare_methods(const zend_class_entry& entry, ClassDeclaration& declaration) {
    const zend_function_entry* constructor = nullptr;
    bool has_constructor = false;
    for (const auto* method = entry.builtin_functions; method != nullptr && method->fname != nullptr;
         ++method) {
        declaration.methods.push_back(&declare_function(*method, FunctionDeclaration::Kind::Method));
        declaration.modifiers.is_abstract |=
            method->handler == nullptr && declaration.kind == ClassKind::Class;
        if (equals_ignoring_case(method->fname, entry.name)) constructor = method;
        has_constructor |= equals_ignoring_case(method->fname, "__construct");
    }
    if (constructor == nullptr || has_constructor) return;
    FunctionDeclaration& alias = declare_function(*constructor, FunctionDeclaration::Kind::Method);
    alias.name = String::make("__construct");
    declaration.methods.push_back(&alias);
}

void give_storage(Definition& definition, const Class* parent) {
    if (parent != nullptr && parent->native != nullptr && parent->native != &storage_layout()) {
        fatal_error("Class {} cannot have create_object, since {} has storage of its own",
                    *definition.declaration.name, parent->display_name());
    }
    definition.traits.native = &storage_layout();
}

void link(ClassEntry& entry) {
    Definition& definition = *entry.definition;
    ClassDeclaration& declaration = definition.declaration;
    const Class* parent = entry.parent != nullptr ? &class_of(*entry.parent) : nullptr;
    if (parent != nullptr) declaration.parent = parent->name;
    for (const zend_class_entry* interface : definition.interfaces) {
        declaration.interfaces.push_back(class_of(*interface).name);
    }
    if ((entry.ce_flags & ZEND_ACC_INTERFACE) != 0) declaration.kind = ClassKind::Interface;
    declaration.modifiers.is_abstract =
        (entry.ce_flags & (ZEND_ACC_EXPLICIT_ABSTRACT_CLASS | ZEND_ACC_IMPLICIT_ABSTRACT_CLASS)) != 0;
    declaration.modifiers.is_final = (entry.ce_flags & (ZEND_ACC_FINAL_CLASS | ZEND_ACC_FINAL)) != 0;
    declaration.allows_dynamic_properties = true;
    declaration.builtin = &definition.traits;
    declare_methods(entry, declaration);
    if (entry.create_object == nullptr && parent != nullptr)
        entry.create_object = entry.parent->create_object;
    if (entry.create_object != nullptr) give_storage(definition, parent);
    bind_entry(entry, declare_class(declaration));
}

Definition& definition_of(const zend_class_entry* entry) {
    const ClassEntry& full = full_entry(*entry);
    if (full.cls != nullptr) fatal_error("Class {} is in use, and takes no more members", entry->name);
    return *full.definition;
}

Initializer initializer_from(zval& contents) {
    Initializer initializer{value_of(&contents)};
    destroy_contents(contents);
    return initializer;
}

} // namespace

zend_class_entry& entry_for(const Class& cls) {
    if (const auto found = entries().by_class.find(&cls); found != entries().by_class.end())
        return *found->second;
    ClassEntry& entry = add_entry(*cls.name, cls.parent != nullptr ? &entry_for(*cls.parent) : nullptr);
    bind_entry(entry, cls);
    return entry;
}

const Class& class_of(const zend_class_entry& entry) {
    ClassEntry& full = full_entry(entry);
    if (full.cls == nullptr) link(full);
    return *full.cls;
}

void link_registered_classes() {
    // Linking one may add the entries of others.
    for (size_t index = 0; index < entries().all.size(); ++index) {
        class_of(entries().all[index]);
    }
}

} // namespace calf::zend

using namespace calf;
using namespace calf::zend;

zend_class_entry* zend_register_internal_class_ex(zend_class_entry* ce, zend_class_entry* parent,
                                                  const char* parent_name) {
    if (parent == nullptr && parent_name != nullptr) {
        parent = find_entry(parent_name);
        if (parent == nullptr) return nullptr;
    }
    auto definition = std::make_unique<Definition>();
    definition->declaration.name = String::make({ce->name, ce->name_length});
    ClassEntry& entry = add_entry(*definition->declaration.name, parent);
    entry.definition = std::move(definition);
    entry.type = ZEND_INTERNAL_CLASS;
    entry.ce_flags = ce->ce_flags;
    entry.builtin_functions = ce->builtin_functions;
    if (ce->create_object != nullptr) entry.create_object = ce->create_object;
    return &entry;
}

void zend_class_implements(zend_class_entry* ce, int count, ...) {
    Definition& definition = definition_of(ce);
    va_list interfaces;
    va_start(interfaces, count);
    for (int index = 0; index < count; ++index) {
        definition.interfaces.push_back(va_arg(interfaces, zend_class_entry*));
    }
    va_end(interfaces);
}

int zend_register_class_alias_ex(const char* name, int length, zend_class_entry* ce) {
    return add_class_alias({name, static_cast<size_t>(length)}, class_of(*ce)) ? SUCCESS : FAILURE;
}

int calf_zend_declare_property(zend_class_entry* ce, const char* name, int length, zval value, int flags) {
    definition_of(ce).declaration.properties.push_back(
        {.name = String::make({name, static_cast<size_t>(length)}),
         .modifiers = modifiers_from(flags),
         .default_value = initializer_from(value)});
    return SUCCESS;
}

int calf_zend_declare_constant(zend_class_entry* ce, const char* name, int length, zval value) {
    definition_of(ce).declaration.constants.push_back(
        {.name = String::make({name, static_cast<size_t>(length)}), .value = initializer_from(value)});
    return SUCCESS;
}

zend_class_entry* calf_zend_class(const char* name) {
    return find_entry(name);
}

int zend_lookup_class(const char* name, int length, zend_class_entry*** result) {
    const std::string_view wanted(name, length);
    attempt([&] { load_class(wanted); });
    ClassEntry* entry = find_entry(wanted);
    if (entry == nullptr) return FAILURE;
    *result = &entry->self;
    return SUCCESS;
}

zend_class_entry* zend_get_class_entry(const zval* object) {
    const Object* instance = object_in(object);
    if (instance == nullptr) fatal_error("Class entry requested for a value that is not an object");
    return &entry_for(instance->cls());
}

zend_bool instanceof_function(const zend_class_entry* ce, const zend_class_entry* ancestor) {
    return class_of(*ce).is_subtype_of(class_of(*ancestor)) ? 1 : 0;
}

HashTable* calf_zend_function_table() {
    entries().functions.calf_search = search_functions;
    return &entries().functions;
}

HashTable* calf_zend_class_table() {
    entries().classes.calf_search = search_classes;
    return &entries().classes;
}

zend_class_entry* calf_zend_scope(int is_late_bound) {
    const Frame* frame = core().frame;
    if (frame == nullptr) return nullptr;
    const Class* cls =
        is_late_bound != 0 && frame->function->scope != nullptr ? frame->called_class() : calling_scope();
    return cls != nullptr ? &entry_for(*cls) : nullptr;
}
