#include "runtime/classes/class_table.h"

#include <algorithm>
#include <array>
#include <deque>
#include <unordered_map>

#include "runtime/binding/library.h"
#include "runtime/binding/signature.h"
#include "runtime/classes/autoload.h"
#include "runtime/classes/class_names.h"
#include "runtime/classes/class_record.h"
#include "runtime/classes/linker.h"
#include "runtime/errors/missing.h"
#include "runtime/model/runtime.h"
#include "runtime/values/ascii.h"
#include "runtime/values/lookup_cache.h"

namespace calf {
namespace {

struct ClassTable {
    void set(const String& key, const Class* cls) {
        by_name.set(key, cls);
        by_spelling.forget();
    }

    std::deque<ClassRecord> records;
    NameTable<const Class*> by_name; // In lowercase. Null for a class that is not declared yet.
    LookupCache<const Class*> by_spelling;
    std::array<const Class*, 64> recent_builtins{}; // The library names them by literals, which have no hash.
    std::unordered_map<const ClassDeclaration*, ClassRecord*> by_declaration;
};

ClassTable& class_table() {
    return runtime().state<ClassTable>();
}

StringRef table_key(std::string_view name) {
    return lowercase_copy(without_leading_backslash(name));
}

ClassRecord& record_for(const ClassDeclaration& declaration) {
    ClassTable& table = class_table();
    const auto found = table.by_declaration.find(&declaration);
    if (found != table.by_declaration.end()) return *found->second;
    keep_for_good(declaration.unit);
    ClassRecord& record = table.records.emplace_back(declaration);
    table.by_declaration.emplace(&declaration, &record);
    return record;
}

// The name is entered first, so that the classes which linking loads can refer to this one.
const Class& enter_and_link(ClassRecord& record, const String& key) {
    class_table().set(key, &record);
    try {
        link_class(record);
    } catch (const Unwind&) {
        class_table().set(key, nullptr);
        throw;
    }
    return record;
}

const Class* find_by_key(const String& key) {
    if (const Class** entry = class_table().by_name.find(key)) return *entry;
    const ClassDeclaration* builtin = runtime().library->declare_class(key);
    return builtin != nullptr ? &enter_and_link(record_for(*builtin), key) : nullptr;
}

const Class* if_linked(const Class* cls) {
    return cls != nullptr && cls->link_state == LinkState::Linked ? cls : nullptr;
}

bool implements_or_uses_anything(const ClassDeclaration& declaration) {
    if (declaration.kind == ClassKind::Enum) return true;
    if (!declaration.interfaces.empty() || !declaration.traits.empty()) return true;
    const auto makes_stringable = [](const FunctionDeclaration* method) {
        return equals_ignoring_case(*method->name, "__toString");
    };
    return declaration.kind != ClassKind::Trait &&
           std::any_of(declaration.methods.begin(), declaration.methods.end(), makes_stringable);
}

void bind_early_if_possible(const ClassDeclaration& declaration) {
    const StringRef key = table_key(*declaration.name);
    if (find_by_key(*key) != nullptr) return;
    // Keeps its place, since classes are listed in source order whenever they come to be declared.
    class_table().set(*key, nullptr);
    if (!declaration.is_top_level || declaration.is_anonymous || implements_or_uses_anything(declaration))
        return;
    ClassRecord& record = record_for(declaration);
    const Class* parent = declaration.parent ? find_class(*declaration.parent) : nullptr;
    if ((declaration.parent && parent == nullptr) || !can_link_without_loading(record, parent)) return;
    enter_and_link(record, *key);
}

} // namespace

const Class* find_class_in_any_state(std::string_view name) {
    return find_by_key(*table_key(name));
}

const Class* find_class(std::string_view name) {
    return if_linked(find_class_in_any_state(name));
}

const Class* load_class(std::string_view name) {
    const Class* cls = find_class_in_any_state(name);
    return cls != nullptr ? if_linked(cls) : autoload_class(without_leading_backslash(name));
}

const Class& require_class(std::string_view name) {
    const Class* cls = load_class(name);
    if (cls == nullptr) {
        note_missing(Missing::Class, name);
        throw_error("Class \"{}\" not found", name.substr(0, name.find('\0')));
    }
    return *cls;
}

const Class* find_class(const String& name) {
    return if_linked(class_table().by_spelling.find(name, [&] { return find_class_in_any_state(name); }));
}

const Class* load_class(const String& name) {
    const Class* cls = find_class(name);
    return cls != nullptr ? cls : load_class(name.view());
}

const Class& require_class(const String& name) {
    const Class* cls = find_class(name);
    return cls != nullptr ? *cls : require_class(name.view());
}

const Class& builtin_class(std::string_view name) {
    auto& recent = class_table().recent_builtins;
    const Class*& cls = recent[(name.size() * 7 + name.front() + name[name.size() / 2]) % recent.size()];
    if (cls == nullptr || cls->name->view() != name) cls = find_class_in_any_state(name);
    return *cls;
}

const Class& declare_class(const ClassDeclaration& declaration) {
    ClassRecord& record = record_for(declaration);
    const bool is_declared_once = declaration.is_top_level || declaration.is_anonymous;
    if (is_declared_once && record.link_state == LinkState::Linked) return record;
    const StringRef key = table_key(*declaration.name);
    if (const Class* earlier = find_by_key(*key)) {
        raise_fatal(Severity::CompileError, describe_redeclaration(earlier->display_name(), *earlier),
                    record.location(), ErrorCause::ClassRedeclared);
    }
    return enter_and_link(record, *key);
}

void bind_classes_early(const Unit& unit) {
    for (const auto& declaration : unit.classes) {
        bind_early_if_possible(*declaration);
    }
}

std::string describe_redeclaration(std::string_view name, const Class& earlier) {
    std::string text = fmt::format("Cannot redeclare {} {}", kind_name(earlier.kind), name);
    if (earlier.is_builtin()) return text;
    const auto [file, line] = ClassRecord::of(earlier).location();
    return fmt::format("{} (previously declared in {}:{})", text, file, line);
}

bool add_class_alias(std::string_view alias, const Class& cls) {
    const StringRef key = table_key(alias);
    if (find_by_key(*key) != nullptr) return false;
    class_table().set(*key, &cls);
    return true;
}

ArrayRef declared_class_names(ClassKind kind) {
    const auto is_wanted = [kind](const Class& cls) {
        return (cls.kind == ClassKind::Enum ? ClassKind::Class : cls.kind) == kind;
    };
    ArrayRef names = Array::make();
    for (const BuiltinClass* builtin : runtime().library->classes()) {
        const Class& cls = builtin_class(class_name_in(builtin->header));
        if (is_wanted(cls)) names->append(cls.name);
    }
    const NameTable<const Class*>& by_name = class_table().by_name;
    for (size_t index = 0; index < by_name.size(); ++index) {
        const Class* cls = if_linked(by_name[index]);
        if (cls == nullptr || !is_wanted(*cls)) continue;
        const String& key = by_name.name_at(index);
        if (!equals_ignoring_case(key, *cls->name)) {
            names->append(key);
        } else if (!cls->is_builtin()) {
            names->append(cls->name);
        }
    }
    return names;
}

std::vector<const Class*> linked_classes() {
    std::vector<const Class*> classes;
    for (const ClassRecord& record : class_table().records) {
        if (if_linked(&record) != nullptr) classes.push_back(&record);
    }
    return classes;
}

void release_class_values() noexcept {
    for (ClassRecord& record : class_table().records) {
        for (Property& property : record.own_properties) {
            Value& value = property.static_value;
            if (value.is_reference() && property.is_typed())
                value.as_reference().remove_type_source(property);
            value = Value::undef();
        }
        for (ClassConstant& constant : record.own_constants) {
            constant.value = Value::undef();
        }
        record.default_slots.clear();
        record.cases_by_value = nullptr;
        record.is_initialized = false;
    }
}

} // namespace calf
