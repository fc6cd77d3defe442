#pragma once

#include <string_view>

#include "library/standard/files/resources.h"

namespace calf::files {

// What stream_context_create() makes.
class StreamContext final : public ListedResource {
public:
    bool is_closed() const override { return false; }
    std::string_view kind() const override { return "stream-context"; }
    void visit_children(ChildVisitor& visitor) override;
    void close_at_end() override;

    // Null if it is not set.
    const Value* option(std::string_view wrapper, std::string_view name) const;
    void set_option(const String& wrapper, const String& name, Value value);

    ArrayRef options = Array::empty(); // By wrapper, and then by name.
    Value notification;
};

// Made when it is first needed, which shows in the numbers of resources.
StreamContext& default_context();

// A `$context` argument.
struct Context {
    static Context none() { return {.allows_default = false}; }

    // Null only for none().
    StreamContext* resolve() const { return given || !allows_default ? given : &default_context(); }

    StreamContext* given = nullptr;
    bool allows_default = true;
};

} // namespace calf::files
