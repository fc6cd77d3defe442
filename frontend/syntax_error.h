#pragma once

#include <cstddef>
#include <cstdint>
#include <string>

namespace calf {

// Thrown inside the frontend to abandon a parse; parse() hands it back as a value.
struct SyntaxError {
    // The PHP class that reports it.
    enum class Kind : uint8_t { ParseError, CompileError };

    static constexpr size_t kAtCurrentToken = SIZE_MAX;

    std::string message;
    uint32_t line = 0;
    Kind kind = Kind::ParseError;
    size_t offset = kAtCurrentToken; // Where the offending token starts. parse() always fills it in.
};

struct SyntaxWarning {
    std::string message;
    uint32_t line = 0;
    bool is_deprecation = false;
};

} // namespace calf
