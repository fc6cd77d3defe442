#pragma once

#include <calf.h>

#include <functional>
#include <list>
#include <string>
#include <vector>

namespace calf {

// An engine as a host has it. Values that a test does not release go with the engine.
class Host {
public:
    using Arguments = std::vector<calf_value*>;
    using Native = std::function<calf_value*(const Arguments&)>;

    Host() {
        const auto append = [](const char* bytes, size_t size, void* text) {
            static_cast<std::string*>(text)->append(bytes, size);
        };
        calf_set_output_handler(engine, append, &output);
    }
    Host(const Host&) = delete;
    ~Host() { calf_destroy(engine); }

    calf_value* run(const std::string& code) const { return calf_run_string(engine, code.c_str(), "test"); }
    calf_value* call(const char* name, const Arguments& arguments = {}) const {
        return calf_call(engine, name, arguments.data(), arguments.size());
    }
    calf_value* number(int64_t value) const { return calf_new_int(engine, value); }
    calf_value* text(const std::string& bytes) const {
        return calf_new_string(engine, bytes.data(), bytes.size());
    }

    bool define(const char* signature, Native native) {
        const auto forward = [](calf_engine*, calf_value* const* arguments, size_t count, void* target) {
            return (*static_cast<Native*>(target))({arguments, arguments + count});
        };
        return calf_register_function(engine, signature, forward, &natives_.emplace_back(std::move(native)));
    }

    // The value as JSON, or the error's message in its place.
    std::string show(calf_value* value) const {
        const char* json = calf_as_string(call("json_encode", {value}), nullptr);
        return json != nullptr ? json : message();
    }
    calf_kind kind() const { return calf_error_kind(calf_last_error(engine)); }
    std::string message() const { return calf_error_message(calf_last_error(engine)); }
    // How the code fails, if it does.
    calf_kind failure_of(const std::string& code) const {
        return run(code) == nullptr ? kind() : CALF_ERROR_NONE;
    }

    calf_engine* engine = calf_create();
    std::string output;

private:
    std::list<Native> natives_;
};

} // namespace calf
