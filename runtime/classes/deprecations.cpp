#include "runtime/classes/deprecations.h"

#include <string>
#include <unordered_map>
#include <unordered_set>

#include "runtime/binding/library.h"
#include "runtime/classes/attributes.h"
#include "runtime/classes/class_table.h"

namespace calf {
namespace {

// A constant's message may use that constant, which is silent meanwhile.
class ConstantAnnouncement {
public:
    explicit ConstantAnnouncement(const Annotations& constant)
        : constant_(constant), is_first_(running().insert(&constant).second) {}
    ConstantAnnouncement(const ConstantAnnouncement&) = delete;
    ~ConstantAnnouncement() {
        if (is_first_) running().erase(&constant_);
    }

    bool is_first() const { return is_first_; }

private:
    struct Running : std::unordered_set<const Annotations*> {};
    static Running& running() { return core().state<Running>(); }

    const Annotations& constant_;
    bool is_first_;
};

std::string unless_empty(std::string_view prefix, const Value& text) {
    if (!text.is_string() || text.as_string().view().empty()) return {};
    return std::string(prefix).append(text.as_string().view());
}

// " since 1.0, message". The first property of both classes is $message, and Deprecated's second is $since.
std::string explanation_in(const Annotations& annotations, std::string_view class_name, const Class* scope) {
    const AttributeDeclaration& attribute = *find_attribute(&annotations, class_name);
    if (attribute.arguments.empty()) return {};
    const Class& cls = builtin_class(class_name);
    const ObjectRef object = instantiate_attribute(cls, attribute, annotations.unit, scope);
    const std::string since =
        cls.slot_properties.size() > 1 ? unless_empty(" since ", object->slots()[1]) : "";
    return since + unless_empty(", ", object->slots()[0]);
}

std::string describe_deprecation(std::string_view subject, const Annotations& annotations,
                                 const Class* scope) {
    return fmt::format("{} is deprecated{}", subject, explanation_in(annotations, "Deprecated", scope));
}

void announce_deprecation(std::string_view subject, const Annotations& annotations, const Class* scope) {
    report(annotations.unit != nullptr ? Severity::UserDeprecated : Severity::Deprecated,
           describe_deprecation(subject, annotations, scope));
    check_pending();
}

void announce_constant(std::string_view subject, const Annotations& annotations, const Class* scope) {
    const ConstantAnnouncement announcement(annotations);
    if (announcement.is_first()) announce_deprecation(subject, annotations, scope);
}

std::string name_of_call(const Function& function, const String* magic_name) {
    if (magic_name == nullptr) return function.display_name();
    return fmt::format("{}::{}", function.scope->display_name(), *magic_name);
}

std::string subject_of_call(const Function& function, const String* magic_name) {
    return fmt::format("{} {}()", function.scope ? "Method" : "Function", name_of_call(function, magic_name));
}

// Older code calls these in its loops, and their messages never change.
void warn_of_deprecated_builtin(const Function& builtin) {
    struct Messages : std::unordered_map<const Function*, std::string> {};
    std::string& message = core().state<Messages>()[&builtin];
    if (message.empty()) {
        message = describe_deprecation(subject_of_call(builtin, nullptr), *builtin.declaration.annotations,
                                       builtin.scope);
    }
    report(Severity::Deprecated, message);
    check_pending();
}

} // namespace

void warn_of_deprecated_call(const Function& function, const String* magic_name) {
    const Annotations* annotations = function.declaration.annotations;
    if (!is_deprecated(annotations)) return;
    announce_deprecation(subject_of_call(function, magic_name), *annotations, function.scope);
}

void warn_of_discarded_result(const Function& function, const String* magic_name) {
    const Annotations* annotations = function.declaration.annotations;
    if (find_attribute(annotations, "NoDiscard") == nullptr) return;
    const std::string explanation = explanation_in(*annotations, "NoDiscard", function.scope);
    report(
        function.is_builtin() ? Severity::Warning : Severity::UserWarning,
        fmt::format("The return value of {} {}() should either be used or intentionally ignored by casting "
                    "it as (void){}",
                    function.scope ? "method" : "function", name_of_call(function, magic_name), explanation));
    check_pending();
}

void warn_of_deprecated_constant(const GlobalConstant& constant) {
    if (!is_deprecated(constant.annotations)) return;
    announce_constant(fmt::format("Constant {}", *constant.name), *constant.annotations, nullptr);
}

void warn_of_deprecated_constant(const ClassConstant& constant) {
    const ConstantDeclaration& declaration = *constant.declaration;
    if (!is_deprecated(declaration.annotations)) return;
    announce_constant(fmt::format("{} {}::{}", declaration.is_enum_case ? "Enum case" : "Constant",
                                  constant.owner->display_name(), *declaration.name),
                      *declaration.annotations, constant.owner);
}

void warn_of_deprecated_trait(const Class& trait, const Class& user) {
    const Annotations* annotations = trait.declaration->annotations;
    if (!is_deprecated(annotations)) return;
    announce_deprecation(fmt::format("Trait {} used by {}", trait.display_name(), user.display_name()),
                         *annotations, &trait);
}

bool is_result_discarded(const Frame& frame) {
    const Frame* caller = frame.caller;
    const bool is_callback = (frame.flags & Frame::kEntry) != 0;
    if (caller == nullptr || !caller->is_user_code()) return false;
    // Only call_user_func() and its kin, where they are compiled away, pass on a callback's result.
    const Op call = caller->current_op();
    return call.result.is_none() &&
           (!is_callback || (has_trait(call.opcode, trait::MakesCall) && (call.flags & kQuiet) != 0));
}

Value binding::warn_and_call(Frame& frame) {
    if (is_deprecated(frame.function->declaration.annotations)) warn_of_deprecated_builtin(*frame.function);
    if (is_result_discarded(frame)) warn_of_discarded_result(*frame.function);
    return frame.function->declaration.annotations->native_after_warning(frame);
}

} // namespace calf
