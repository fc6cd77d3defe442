#pragma once

#include <cstdint>
#include <memory>
#include <vector>

#include "runtime/model/class.h"
#include "vm/instruction.h"

// Getters, setters, constructors that only store, and functions of one operator are run by the instruction
// that calls them, on the arguments where they stand. Such a body either does the whole call or declines
// having changed nothing, and the real call is then made. So it never warns or throws, and no trace can miss
// it.
namespace calf {

struct InlineBody {
    // The values that pass a type declaration with no closer look.
    struct Check {
        TypeMask mask = may_be::kAny;
        const Class* cls = nullptr;

        [[gnu::always_inline]] bool passes(const Value& value) const {
            if ((mask & mask_of(value.type())) != 0) return true;
            return cls != nullptr && value.is_object() && value.as_object().cls().is_subtype_of(*cls);
        }
    };

    // A constant, a property of $this, or a slot of the call: an argument or $this.
    struct Source {
        const Value* constant = nullptr;
        uint32_t property = 0;
        int32_t slot = 0;
    };

    // $this->property = value
    struct Store {
        uint32_t property = 0;
        Source value;
        Check check;
        bool needs_check = true; // Not for a parameter of the property's own type.
        bool is_readonly = false;
    };

    // `call` has its header, and all of its arguments, the first `proven` of them of the right types. On
    // success `result` is initialized, and the caller releases what is left in the call.
    bool (*run)(const InlineBody& body, Frame& call, uint32_t proven, Value& result) = nullptr;
    uint32_t getter = 0; // If it only returns a property: the offset of that.
    Source left;
    Source right;
    Check returned;
    std::vector<Check> parameters;
    std::vector<Store> stores;
};

// Null if the function does more than an InlineBody can. The body points into `code`.
std::unique_ptr<InlineBody> make_inline_body(const Function& function, const Bytecode& code);

} // namespace calf
