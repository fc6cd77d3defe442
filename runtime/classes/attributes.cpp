#include "runtime/classes/attributes.h"

#include <functional>
#include <memory>
#include <utility>

#include "runtime/classes/construction.h"
#include "runtime/classes/initialization.h"
#include "runtime/classes/instances.h"
#include "runtime/errors/errors.h"
#include "runtime/model/callable.h"
#include "runtime/model/frame.h"
#include "runtime/operations/conversions.h"

namespace calf {
namespace {

std::string list_targets(int64_t flags) {
    std::string list;
    for (int64_t bit = 1; bit < kEveryTarget; bit <<= 1) {
        if ((flags & bit) == 0) continue;
        if (!list.empty()) list += ", ";
        list += target_name(static_cast<AttributeTarget>(bit));
    }
    return list;
}

// What the class is, if the built-in attribute does not apply to that.
std::string_view unfit_kind_of(const ClassDeclaration& cls, std::string_view attribute) {
    if (attribute == "Deprecated") return cls.kind == ClassKind::Trait ? "" : kind_name(cls.kind);
    const bool makes_attribute = attribute == "Attribute";
    if (!makes_attribute && attribute != "AllowDynamicProperties") return "";
    if (cls.kind != ClassKind::Class) return kind_name(cls.kind);
    if (makes_attribute) return cls.modifiers.is_abstract ? "abstract class" : "";
    return cls.modifiers.is_readonly ? "readonly class" : "";
}

class OneLine final : public Executable {
public:
    explicit OneLine(uint32_t line) : op_{.line = line} {}
    Op op_at(const Instruction* /*pc*/) const override { return op_; }
    Op head_at(const Instruction* /*pc*/) const override { return op_; }
    OpHistory history_of(uint32_t /*op*/) const override { return {}; }

private:
    Op op_;
};

// Gives some work the file, line and strictness of an attribute, for which no code is compiled. It is entered
// as a built-in, and its frame then poses as top-level code.
class AttributeSite : Function {
public:
    AttributeSite(const AttributeDeclaration& attribute, const Unit& unit, std::function<void()> work)
        : Function(entry_declaration(), nullptr),
          script_{.kind = FunctionDeclaration::Kind::Script,
                  .strict_types = attribute.strict_types,
                  .unit = &unit},
          pose_(script_, nullptr),
          work_(std::move(work)) {
        pose_.executable = std::make_unique<OneLine>(attribute.line);
        pose_.frame_bytes = sizeof(Frame);
    }

    void run() const { Callable{.function = this}(); }

private:
    static const FunctionDeclaration& entry_declaration() {
        struct Entry {
            FunctionDeclaration declaration{.kind = FunctionDeclaration::Kind::Thunk, .native = enter};
        };
        return core().state<Entry>().declaration;
    }

    static Value enter(Frame& frame) {
        const auto& site = static_cast<const AttributeSite&>(*frame.function);
        frame.function = &site.pose_;
        frame.pc = nullptr;
        try {
            site.work_();
        } catch (const Unwind&) {
            // It stays pending until the frame is itself again.
        }
        frame.function = &site;
        check_pending();
        return {};
    }

    FunctionDeclaration script_;
    Function pose_;
    std::function<void()> work_;
};

ObjectRef construct_attribute_object(const Class& cls, const Array& arguments) {
    return instantiate_with(cls, [&](Object& object) {
        if (const Function* constructor = constructor_for(cls, nullptr)) {
            bound_method(object, *constructor).apply(arguments);
        } else if (!arguments.is_empty()) {
            throw_error("Attribute class {} does not have a constructor, cannot pass arguments",
                        cls.display_name());
        }
    });
}

} // namespace

int64_t attribute_flags_of(const Class& attribute_class) {
    const AttributeDeclaration* marker =
        find_attribute(attribute_class.declaration->annotations, "Attribute");
    if (marker == nullptr) {
        throw_error("Attempting to use non-attribute class \"{}\" as attribute",
                    attribute_class.display_name());
    }
    if (marker->arguments.empty()) return kEveryTarget;
    const Value flags = evaluate(marker->arguments[0].value, &attribute_class);
    if (!flags.is_int()) {
        throw_error("Attribute::__construct(): Argument #1 ($flags) must be of type int, {} given",
                    value_name(flags));
    }
    if (flags.as_int() & ~(kEveryTarget | kRepeatableAttribute))
        throw_error("Invalid attribute flags specified");
    return flags.as_int();
}

std::string refusal_of_attribute(const Class& attribute_class, std::string_view written_name,
                                 const AttributePlace& place) {
    const int64_t flags = attribute_flags_of(attribute_class);
    if (!allows_target(flags, place.target)) {
        return fmt::format("Attribute \"{}\" cannot target {} (allowed targets: {})", written_name,
                           target_name(place.target), list_targets(flags));
    }
    const std::string_view name = *attribute_class.name;
    if (place.is_hook && name == "NoDiscard") return "#[\\NoDiscard] is not supported for property hooks";
    if (place.target != AttributeTarget::Class) return {};
    const std::string_view unfit = unfit_kind_of(*place.cls, name);
    if (unfit.empty()) return {};
    return fmt::format("Cannot apply #[\\{}] to {} {}", name, unfit, place.cls->name->c_str());
}

ArrayRef evaluate_arguments(const AttributeDeclaration& attribute, const Class* scope) {
    ArrayRef values = Array::make();
    for (const AttributeArgument& argument : attribute.arguments) {
        Value value = evaluate(argument.value, scope);
        if (argument.name) {
            values->set(*argument.name, std::move(value));
        } else {
            values->append(std::move(value));
        }
    }
    return values;
}

ObjectRef instantiate_attribute(const Class& attribute_class, const AttributeDeclaration& attribute,
                                const Unit* unit, const Class* scope) {
    ObjectRef object;
    const auto make = [&] {
        object = construct_attribute_object(attribute_class, *evaluate_arguments(attribute, scope));
    };
    if (unit != nullptr) {
        AttributeSite(attribute, *unit, make).run();
    } else {
        make();
    }
    return object;
}

} // namespace calf
