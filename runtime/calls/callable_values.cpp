// What PHP accepts where it wants a `callable`. This is more than `$value()` accepts: names can be relative
// to the running class, and a static form can pick up the running $this.
#include <string>
#include <utility>

#include "runtime/calls/methods.h"
#include "runtime/calls/resolution.h"
#include "runtime/classes/class_table.h"
#include "runtime/errors/errors.h"
#include "runtime/model/frame.h"
#include "runtime/values/ascii.h"

namespace calf {
namespace {

using Resolution = std::optional<Callable>;

class CallableResolver {
public:
    CallableResolver(std::string* why, bool reports_deprecations)
        : why_(why), reports_deprecations_(reports_deprecations) {
        if (const Frame* frame = user_frame()) {
            scope_ = frame->function->scope;
            running_class_ = frame->called_class();
            running_this_ = frame->this_object();
        }
    }

    Resolution resolve(const Value& value) {
        if (value.is_string()) return resolve_string(value.as_string());
        if (value.is_array()) return resolve_pair(value.as_array());
        return fail("no array or string given");
    }

private:
    template <typename... Args>
    std::nullopt_t fail(fmt::format_string<Args...> text, Args&&... args) {
        if (why_ != nullptr) *why_ = fmt::vformat(text, fmt::make_format_args(args...));
        return std::nullopt;
    }

    Resolution resolve_string(const String& name) {
        if (const Function* function = find_function(name)) return Callable{.function = function};
        const std::optional<QualifiedName> parts = split_qualified_name(name);
        if (!parts) return fail("function \"{}\" not found or invalid function name", name.c_str());
        if (parts->class_name.empty()) return fail("invalid function name");
        if (!select_class(parts->class_name, scope_, reports_deprecations_)) return std::nullopt;
        return resolve_method(*String::make(parts->method), false);
    }

    Resolution resolve_pair(const Array& pair) {
        if (pair.size() != 2) return fail("array callback must have exactly two members");
        if (!pair.contains(0) || !pair.contains(1))
            return fail("array callback has to contain indices 0 and 1");
        const Value receiver = pair.find_index(0)->deref();
        const Value method = pair.find_index(1)->deref();
        if (!receiver.is_string() && !receiver.is_object()) {
            return fail("first array member is not a valid class name or object");
        }
        if (!method.is_string()) return fail("second array member is not a valid method");

        if (receiver.is_object()) {
            object_ = &receiver.as_object();
            class_ = called_class_ = &object_->cls();
        } else if (!select_class(receiver.as_string(), scope_, reports_deprecations_)) {
            return std::nullopt;
        }
        if (const std::optional<QualifiedName> parts = split_qualified_name(method.as_string())) {
            return resolve_qualified_method(*parts);
        }
        return resolve_method(method.as_string(), true);
    }

    // [$object, "Ancestor::method"]
    Resolution resolve_qualified_method(QualifiedName name) {
        const Class& receiver = *class_;
        if (name.class_name.empty()) return fail("invalid function name");
        if (!select_class(name.class_name, &receiver, false)) return std::nullopt;
        if (!receiver.is_subtype_of(*class_)) {
            return fail("class {} is not a subclass of {}", receiver.display_name(), class_->display_name());
        }
        if (reports_deprecations_) {
            deprecated(R"(Callables of the form ["{}", "{}::{}"] are deprecated)", receiver.display_name(),
                       name.class_name, name.method);
        }
        return resolve_method(*String::make(name.method), class_ == &receiver);
    }

    // Sets the class to search, reading self and parent as `base` would.
    bool select_class(std::string_view name, const Class* base, bool reports_deprecation) {
        for (const std::string_view keyword : {"self", "parent", "static"}) {
            if (!equals_ignoring_case(name, keyword)) continue;
            if (!select_relative_class(keyword, keyword == "static" ? running_class_ : base)) return false;
            if (reports_deprecation) deprecated("Use of \"{}\" in callables is deprecated", keyword);
            return true;
        }
        class_ = called_class_ = load_class(name);
        if (class_ == nullptr) {
            fail("class \"{}\" not found", name);
            return false;
        }
        if (!object_ && scope_ && running_this_ && running_this_->cls().is_subtype_of(*scope_) &&
            scope_->is_subtype_of(*class_)) {
            object_ = running_this_;
        }
        names_class_exactly_ = true;
        return true;
    }

    bool select_relative_class(std::string_view keyword, const Class* base) {
        if (base == nullptr) {
            fail("cannot access \"{}\" when no class scope is active", keyword);
            return false;
        }
        class_ = keyword == "parent" ? base->parent : base;
        if (class_ == nullptr) {
            fail("cannot access \"parent\" when current class scope has no parent");
            return false;
        }
        called_class_ = running_class_ && running_class_->is_subtype_of(*class_) ? running_class_ : class_;
        if (object_ == nullptr) object_ = running_this_;
        if (keyword != "self") names_class_exactly_ = true;
        return true;
    }

    // `searches_receiver` is set when the class to search is the one of the pair's first member.
    Resolution resolve_method(const String& name, bool searches_receiver) {
        const Function* method = class_->find_method(name);
        if (method != nullptr && !names_class_exactly_) method = &unshadowed(*method, scope_);
        const bool has_stand_in = (object_ ? class_->magic.call : class_->magic.call_static) != nullptr;
        const bool wants_constructor = names_class_exactly_ && equals_ignoring_case(name, "__construct");
        if (method != nullptr && (wants_constructor || !has_stand_in || is_accessible(*method, scope_))) {
            return check_method(*method, name);
        }
        if (!wants_constructor) {
            if (Resolution stand_in = find_stand_in(name, searches_receiver)) return stand_in;
        }
        return fail("class {} does not have a method \"{}\"", class_->display_name(), name.c_str());
    }

    Resolution find_stand_in(const String& name, bool searches_receiver) const {
        if (object_ != nullptr && searches_receiver) {
            if (!names_class_exactly_) return instance_fallback(*object_, name);
            if (class_->magic.call == nullptr) return std::nullopt;
            return Callable{.function = class_->magic.call, .this_object = *object_, .magic_name = name};
        }
        Resolution stand_in = static_fallback(*class_, name, running_this_);
        if (stand_in && !stand_in->this_object) {
            const bool inherits_this = running_this_ && running_this_->cls().is_subtype_of(*class_);
            const Object* object = object_ == nullptr && inherits_this ? running_this_ : object_;
            stand_in->called_class = object ? &object->cls() : called_class_;
        }
        return stand_in;
    }

    Resolution check_method(const Function& method, const String& name) {
        const std::string_view class_name = class_->display_name();
        if (method.modifiers.is_abstract) {
            return fail("cannot call abstract method {}::{}()", class_name, *method.name);
        }
        if (object_ == nullptr && !method.modifiers.is_static) {
            return fail("non-static method {}::{}() cannot be called statically", class_name, *method.name);
        }
        if (!is_accessible(method, scope_)) {
            return fail("cannot access {} method {}::{}()", visibility_name(method.modifiers.visibility),
                        class_name, name);
        }
        return method_callable(method, object_, *called_class_);
    }

    std::string* why_;
    bool reports_deprecations_;

    // The running code.
    const Class* scope_ = nullptr;
    const Class* running_class_ = nullptr;
    Object* running_this_ = nullptr;

    // What the callable has named so far.
    const Class* class_ = nullptr;
    const Class* called_class_ = nullptr;
    Object* object_ = nullptr;
    bool names_class_exactly_ = false; // Then no private method of the running class takes over.
};

Resolution resolve(const Value& value, std::string* why, bool reports_deprecations) {
    if (value.deref().is_object()) {
        if (Resolution invocation = invocation_of(value.deref().as_object())) return invocation;
    }
    const Value held = value.deref(); // An autoloader or an error handler could change the variable.
    return CallableResolver(why, reports_deprecations).resolve(held);
}

} // namespace

std::optional<Callable> resolve_callable(const Value& value, std::string* why) {
    return resolve(value, why, true);
}

bool is_callable(const Value& value) {
    return resolve(value, nullptr, false).has_value();
}

} // namespace calf
