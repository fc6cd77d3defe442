#pragma once

#define PCRE2_CODE_UNIT_WIDTH 8
#include <pcre2.h>

#include <cstdint>
#include <memory>
#include <string_view>

#include "runtime/values/utf8.h"

// PCRE2's objects, with owners.
namespace calf::regex {

struct PcreDeleter {
    void operator()(pcre2_code* code) const { pcre2_code_free(code); }
    void operator()(pcre2_compile_context* context) const { pcre2_compile_context_free(context); }
    void operator()(pcre2_general_context* context) const { pcre2_general_context_free(context); }
    void operator()(pcre2_match_data* data) const { pcre2_match_data_free(data); }
    void operator()(pcre2_match_context* context) const { pcre2_match_context_free(context); }
    void operator()(pcre2_jit_stack* stack) const { pcre2_jit_stack_free(stack); }
};

template <typename T>
using PcreOwner = std::unique_ptr<T, PcreDeleter>;

inline PCRE2_SPTR code_units(std::string_view text) {
    return reinterpret_cast<PCRE2_SPTR>(text.data());
}

struct Compilation {
    PcreOwner<pcre2_code> code; // Null on failure.
    int error = 0;
    size_t error_offset = 0;
};

Compilation compile(std::string_view expression, uint32_t options);
// Gives the code of `expression` machine code, if PCRE2 can.
bool compile_to_machine_code(pcre2_code& code, std::string_view expression);

// `Answer` is the type that pcre2_pattern_info() documents for `what`.
template <typename Answer = uint32_t>
Answer read_info(const pcre2_code& code, uint32_t what) {
    Answer answer{};
    pcre2_pattern_info(&code, what, &answer);
    return answer;
}

// Where the character after the one at `position` starts.
constexpr size_t next_character(std::string_view text, size_t position, bool is_utf8) {
    do {
        ++position;
    } while (is_utf8 && position < text.size() && is_continuation_byte(text[position]));
    return position;
}

} // namespace calf::regex
