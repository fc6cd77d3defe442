#pragma once

#include <deque>
#include <optional>
#include <string>
#include <vector>

#include "engine/engine.h"
#include "include/calf.h"
#include "runtime/diagnostics/error_state.h"
#include "runtime/limits/interrupts.h"
#include "runtime/model/runtime.h"

// What the opaque types of calf.h are.

struct calf_value {
    // An array's nth element, and where it is among the holes.
    struct Cursor {
        size_t ordinal = 0;
        uint32_t position = 0;
    };

    calf_engine* engine = nullptr;
    calf::Value value;     // Never a reference.
    bool is_owned = false; // By the host. Not an argument that a native function borrows, nor a free handle.
    mutable Cursor cursor;
    calf_value* next_free = nullptr;
};

struct calf_error {
    calf_kind kind = CALF_ERROR_NONE;
    std::string message;
    std::string file;
    uint32_t line = 0;
    int64_t code = 0;
    calf::ObjectRef exception;
    calf_engine* engine = nullptr; // Set with `exception`.
};

namespace calf::api {

// The host's strings end in a NUL. This is seen to beforehand, since reading one has no way to fail.
inline Value with_closing_nul(Value value) {
    if (value.is_string()) value = value.as_string().terminated();
    return value;
}

// The values that the host holds. Whatever it does not release goes with the engine.
class HandlePool {
public:
    calf_value* add(calf_engine& engine, Value value) {
        value = with_closing_nul(std::move(value));
        calf_value* handle = free_ != nullptr ? std::exchange(free_, free_->next_free) : &all_.emplace_back();
        *handle = {.engine = &engine, .value = std::move(value), .is_owned = true};
        return handle;
    }

    Value remove(calf_value& handle) noexcept {
        handle.is_owned = false;
        handle.next_free = std::exchange(free_, &handle);
        return std::move(handle.value);
    }

private:
    std::deque<calf_value> all_;
    calf_value* free_ = nullptr;
};

} // namespace calf::api

struct calf_engine {
    calf::Engine interpreter; // First, so that it outlives the values below.
    calf::Runtime& runtime = interpreter.runtime();

    calf::api::HandlePool handles;
    calf_error last_error;
    // Values that were given up where no destructor could run. They go when the outermost call ends.
    std::vector<calf::Value> orphans;

    calf_warning_handler warning_handler = nullptr;
    void* warning_data = nullptr;

    uint32_t depth = 0;          // How many calls from the host are in progress.
    bool returns_errors = false; // Whether the outermost one can.
    bool is_in_handler = false;
    bool is_broken = false;
    std::optional<calf::Interrupt> interrupt; // What has stopped the outermost call.
};
