// What a class gets from its traits.

#include <algorithm>

#include "runtime/binding/function_table.h"
#include "runtime/classes/class_table.h"
#include "runtime/classes/initialization.h"
#include "runtime/classes/linker.h"
#include "runtime/classes/overrides.h"
#include "runtime/classes/uncaught.h"
#include "runtime/classes/variance.h"
#include "runtime/model/callable.h"
#include "runtime/model/runtime.h"
#include "runtime/operations/comparison.h"
#include "runtime/values/ascii.h"

namespace calf {
namespace {

// Until all of one run's methods are in place, each copy has its trait as its scope, which is how a collision
// between two traits is told from an override.
class MethodImporter {
public:
    explicit MethodImporter(ClassRecord& cls) : cls_(cls) {
        for (const TraitPrecedence& precedence : cls_.declaration->trait_precedences) {
            resolve_precedence(precedence);
        }
        for (const TraitAlias& alias : cls_.declaration->trait_aliases) {
            aliases_.push_back({&alias, &aliased_method(alias)});
        }
    }

    enum class Methods : uint8_t { Concrete, Abstract };

    void run(Methods wanted) {
        for (const Class* trait : cls_.traits) {
            for (const Function* method : trait->methods) {
                if (method->modifiers.is_abstract == (wanted == Methods::Abstract))
                    import_with_aliases(*method);
            }
        }
        for (Function* copy : std::exchange(copies_, {})) {
            copy->scope = &cls_;
        }
    }

private:
    struct Exclusion {
        const Class* trait;
        std::string_view method;
    };

    struct ResolvedAlias {
        const TraitAlias* rule;
        const Function* method;
    };

    const Class& used_trait(const String& name) const {
        const Class* trait = find_class(name);
        if (trait == nullptr) cls_.fail("Could not find trait {}", name);
        if (trait->kind != ClassKind::Trait) {
            cls_.fail("Class {} is not a trait, Only traits may be used in 'as' and 'insteadof' statements",
                      trait->display_name());
        }
        if (std::find(cls_.traits.begin(), cls_.traits.end(), trait) == cls_.traits.end()) {
            cls_.fail("Required Trait {} wasn't added to {}", trait->display_name(), cls_.display_name());
        }
        return *trait;
    }

    void resolve_precedence(const TraitPrecedence& precedence) {
        const Class& winner = used_trait(*precedence.trait);
        const String& name = *precedence.method;
        if (winner.find_method(name) == nullptr) {
            cls_.fail("A precedence rule was defined for {}::{} but this method does not exist", *winner.name,
                      name);
        }
        for (const StringRef& excluded : precedence.excluded) {
            const Class& loser = used_trait(*excluded);
            if (is_excluded(loser, name)) {
                cls_.fail("Failed to evaluate a trait precedence ({}). Method of trait {} was defined to be "
                          "excluded multiple times",
                          name, *loser.name);
            }
            if (&loser == &winner) {
                cls_.fail(
                    "Inconsistent insteadof definition. The method {0} is to be used from {1}, but {1} is "
                    "also on the exclude list",
                    name, *winner.name);
            }
            exclusions_.push_back({&loser, name});
        }
    }

    const Function& aliased_method(const TraitAlias& alias) const {
        const String& name = *alias.method;
        if (alias.trait) {
            const Class& trait = used_trait(*alias.trait);
            if (const Function* method = trait.find_method(name)) return *method;
            cls_.fail("An alias was defined for {}::{} but this method does not exist", *trait.name, name);
        }
        const Function* found = nullptr;
        for (const Class* trait : cls_.traits) {
            const Function* method = trait->find_method(name);
            if (method == nullptr) continue;
            if (found != nullptr) {
                cls_.fail(
                    "An alias was defined for method {0}(), which exists in both {1} and {2}. Use {1}::{0} "
                    "or {2}::{0} to resolve the ambiguity",
                    name, *found->scope->name, *trait->name);
            }
            found = method;
        }
        if (found != nullptr) return *found;
        if (alias.alias) {
            cls_.fail("An alias ({}) was defined for method {}(), but this method does not exist",
                      *alias.alias, name);
        }
        cls_.fail("The modifiers of the trait method {}() are changed, but this method does not exist. Error",
                  name);
    }

    bool is_excluded(const Class& trait, std::string_view method) const {
        return std::any_of(exclusions_.begin(), exclusions_.end(), [&](const Exclusion& exclusion) {
            return exclusion.trait == &trait && equals_ignoring_case(exclusion.method, method);
        });
    }

    void import_with_aliases(const Function& method) {
        Modifiers own_modifiers = method.modifiers;
        for (const auto& [rule, aliased] : aliases_) {
            if (aliased != &method) continue;
            Modifiers modifiers = method.modifiers;
            if (rule->changes_visibility) modifiers.visibility = rule->visibility;
            modifiers.is_final |= rule->makes_final;
            if (rule->alias) {
                import_as(method, *rule->alias, modifiers);
            } else {
                own_modifiers = modifiers;
            }
        }
        if (!is_excluded(*method.scope, *method.name)) import_as(method, *method.name, own_modifiers);
    }

    void import_as(const Function& method, const String& name, Modifiers modifiers) {
        const StringRef key = lowercase_string(name);
        const bool becomes_final = modifiers.is_final && !method.modifiers.is_final;
        if (becomes_final && modifiers.visibility == Visibility::Private && key->view() != "__construct") {
            report_at(Severity::CompileWarning,
                      "Private methods cannot be final as they are never overridden by other classes",
                      cls_.location());
        }
        if (const Function** existing = cls_.methods.find(*key)) {
            check_taken_name(method, name, modifiers.visibility, **existing);
            return;
        }
        Function& copy = runtime().functions->make(method.declaration, method.scope);
        copy.name = name;
        copy.modifiers = modifiers;
        cls_.set_method(*key, copy);
        copies_.push_back(&copy);
    }

    // Fails unless the method that has the name already can stand for the trait's.
    void check_taken_name(const Function& method, const String& name, Visibility visibility,
                          const Function& existing) {
        const bool is_from_trait = existing.scope != &cls_ && existing.scope->kind == ClassKind::Trait;
        const bool is_same =
            &existing.declaration == &method.declaration && existing.modifiers.visibility == visibility;
        if (is_from_trait && is_same) return;
        if (method.modifiers.is_abstract) {
            check_trait_requirement(cls_, existing, method);
        } else if (is_from_trait) {
            cls_.fail("Trait method {}::{} has not been applied as {}::{}, because of collision with {}::{}",
                      *method.scope->name, *method.name, cls_.display_name(), name, *existing.scope->name,
                      *existing.name);
        }
    }

    ClassRecord& cls_;
    std::vector<Exclusion> exclusions_;
    std::vector<ResolvedAlias> aliases_;
    std::vector<Function*> copies_;
};

bool have_same_value(const Class& cls, const Initializer* left, const Initializer* right) {
    if (left == nullptr || right == nullptr) return left == right;
    try {
        const Value left_value = evaluate(*left, &cls);
        return strictly_equal(left_value, evaluate(*right, &cls));
    } catch (const Unwind&) {
        // A half-composed class cannot be withdrawn, so the exception only explains the conflict.
        warn_of_pending_exception();
        return false;
    }
}

bool have_same_modifiers(Modifiers left, Modifiers right) {
    return left.visibility == right.visibility && left.set_visibility == right.set_visibility &&
           left.is_static == right.is_static && left.is_final == right.is_final &&
           left.is_readonly == right.is_readonly;
}

bool have_same_type(const Class& cls, const ClassConstant& left, const ClassConstant& right) {
    VarianceCheck check(cls);
    return check.compare(left, right) == Compatibility::Compatible &&
           check.compare(right, left) == Compatibility::Compatible;
}

constexpr std::string_view kDefinitionsDiffer =
    "However, the definition differs and is considered incompatible";

// `member` is "constant (NAME)" or "property ($name)". `table` is where a class keeps members of that kind.
template <typename Member>
[[noreturn]] void fail_on_conflict(const ClassRecord& cls, const Member& existing, const Class& trait,
                                   NameTable<const Member*> Class::*table, const String& name,
                                   std::string_view member, std::string_view reason) {
    const Class* first = existing.owner;
    for (const Class* earlier : cls.traits) {
        if (earlier == &trait || first != &cls) break;
        if ((earlier->*table).find(name) != nullptr) first = earlier;
    }
    cls.fail("{} and {} define the same {} in the composition of {}. {}. Class was composed",
             first->display_name(), trait.display_name(), member, cls.display_name(), reason);
}

void import_constant(ClassRecord& cls, const ClassConstant& constant) {
    const ConstantDeclaration& imported = *constant.declaration;
    const String& name = *imported.name;
    const ClassConstant** entry = cls.constants.find(name);
    if (entry == nullptr) {
        cls.add_constant(imported);
        return;
    }
    const ClassConstant& existing = **entry;
    if (have_same_modifiers(existing.declaration->modifiers, imported.modifiers) &&
        !existing.declaration->is_enum_case && have_same_type(cls, constant, existing) &&
        have_same_value(cls, &imported.value, &existing.declaration->value)) {
        return;
    }
    fail_on_conflict(cls, existing, *constant.owner, &Class::constants, name,
                     fmt::format("constant ({})", name), kDefinitionsDiffer);
}

void check_same_property(const ClassRecord& cls, const Property& existing, const Property& imported) {
    const bool is_hooked = existing.is_hooked() || imported.is_hooked();
    if (!is_hooked && have_same_modifiers(existing.modifiers, imported.modifiers) &&
        VarianceCheck(cls).compare(imported, existing) == Compatibility::Compatible &&
        have_same_value(cls, existing.default_value, imported.default_value)) {
        return;
    }
    const String& name = *imported.name;
    fail_on_conflict(cls, existing, *imported.owner, &Class::properties, name,
                     fmt::format("{}property (${})", is_hooked ? "hooked " : "", name),
                     is_hooked ? "Conflict resolution between hooked properties is currently not supported"
                               : kDefinitionsDiffer);
}

void import_property(ClassRecord& cls, const Property& imported) {
    if (const Property** existing = cls.properties.find(*imported.name)) {
        check_same_property(cls, **existing, imported);
        return;
    }
    if (cls.modifiers.is_readonly && !imported.modifiers.is_readonly) {
        cls.fail("Readonly class {} cannot use trait with a non-readonly property {}::${}",
                 cls.display_name(), imported.owner->display_name(), *imported.name);
    }
    cls.add_property(*imported.declaration);
}

} // namespace

void use_traits_and_inherit(ClassRecord& cls, const Class* parent) {
    MethodImporter methods(cls);
    methods.run(MethodImporter::Methods::Concrete);
    for (const Class* trait : cls.traits) {
        for (const ClassConstant* constant : trait->constants) {
            import_constant(cls, *constant);
        }
    }
    for (const Class* trait : cls.traits) {
        for (const Property* property : trait->properties) {
            import_property(cls, *property);
        }
    }
    inherit_from_parent(cls, parent);
    methods.run(MethodImporter::Methods::Abstract);
}

} // namespace calf
