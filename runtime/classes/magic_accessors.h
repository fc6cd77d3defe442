#pragma once

#include "runtime/model/class.h"

namespace calf {

// One of __get, __set, __isset and __unset, for one property of one object. While it runs for that property
// it is not available, so that the method itself reaches the real property.
class MagicAccessor {
public:
    // `method` is null if the class does not have it.
    MagicAccessor(Object& object, const String& name, const Function* method)
        : object_(object), name_(name), method_(method) {}

    bool is_available() const { return method_ != nullptr && !is_running(); }
    // Passes the name, and then `value` if there is one. May return a reference.
    Value call(const Value* value = nullptr) const;
    // The same, as Callable::attempt().
    Value attempt(const Value* value = nullptr) const;

    // Keeps the accessor unavailable for as long as it lives.
    class Running {
    public:
        explicit Running(const MagicAccessor& accessor);
        Running(const Running&) = delete;
        ~Running();

    private:
        friend class MagicAccessor;

        ObjectRef object_;
        StringRef name_;
        const Function* method_;
        Running*& innermost_; // Of the list that this is on.
        Running* outer_;
    };

private:
    bool is_running() const;

    Object& object_;
    const String& name_;
    const Function* method_;
};

} // namespace calf
