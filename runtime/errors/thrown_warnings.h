#pragma once

namespace calf {

// While this lives, a warning is not reported but left pending as an exception of this class, which is how
// some built-in classes fail. The name must be a literal.
class WarningsThrown {
public:
    explicit WarningsThrown(const char* class_name);
    WarningsThrown(const WarningsThrown&) = delete;
    ~WarningsThrown();

private:
    const char* outer_class_name_;
};

} // namespace calf
