#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "runtime/model/class.h"

namespace calf {

// What serialize() and unserialize() need to know of a class, worked out once for an engine.
struct ClassFormat {
    struct Member {
        const Property* property;
        std::string key; // As in `s:4:"name";`.
        // The one that was last read after this one. Objects of a class mostly list theirs in one order.
        Member* follower = nullptr;
    };

    static ClassFormat& of(const Class& cls);
    // Null unless of() was asked for the class of exactly this name.
    static ClassFormat* find(std::string_view class_name);

    explicit ClassFormat(const Class& described);

    const Class& cls;
    // Each is null if the class lacks it.
    const Function* serialize;
    const Function* unserialize;
    const Function* sleep;
    const Function* wakeup;
    bool has_own_format; // It implements Serializable.

    std::string header;             // As in `O:3:"Foo":`.
    std::vector<Member> members;    // By slot.
    Member* first_member = nullptr; // Of the object that was last read.
};

} // namespace calf
