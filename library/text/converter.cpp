#include "library/text/converter.h"

#include <algorithm>
#include <cerrno>
#include <string>

#include "runtime/errors/errors.h"

namespace calf {
namespace {

constexpr size_t kIconvFailure = SIZE_MAX;
constexpr size_t kLongestCharacter = 4;

struct IconvStep {
    size_t written;
    int error; // 0 if all the input was converted.
};

// With no input, it ends the output.
IconvStep run_iconv(iconv_t handle, std::string_view* input, void* buffer, size_t size) {
    char* in = input ? const_cast<char*>(input->data()) : nullptr;
    size_t in_left = input ? input->size() : 0;
    char* out = static_cast<char*>(buffer);
    size_t out_left = size;
    const int error = iconv(handle, &in, &in_left, &out, &out_left) == kIconvFailure ? errno : 0;
    if (input) input->remove_prefix(input->size() - in_left);
    return {size - out_left, error};
}

} // namespace

Converter::Converter(std::string_view from, std::string_view to)
    : handle_(iconv_open(std::string(to).c_str(), std::string(from).c_str())) {
    if (reinterpret_cast<intptr_t>(handle_) == -1) handle_ = nullptr;
}

Converter::~Converter() {
    if (is_open()) iconv_close(handle_);
}

Converter Converter::require(std::string_view from, std::string_view to) {
    Converter converter(from, to);
    if (!converter.is_open())
        throw_error("The system has no converter for {}", from == kCodepoints ? to : from);
    return converter;
}

Converter::Outcome Converter::convert(std::string_view& input, StringBuilder& out) {
    // The C library converts all that it is given before it finds the buffer full, so it gets little at a
    // time.
    constexpr size_t kPieceSize = 1024;
    char buffer[8 * kPieceSize];
    while (!input.empty()) {
        const bool is_last = input.size() <= kPieceSize;
        std::string_view piece = input.substr(0, kPieceSize);
        const IconvStep step = run_iconv(handle_, &piece, buffer, sizeof buffer);
        const size_t consumed = piece.data() - input.data();
        input.remove_prefix(consumed);
        out << std::string_view(buffer, step.written);
        if (step.error == EILSEQ) return Outcome::Illegal;
        if (step.error == EINVAL && (is_last || consumed == 0)) return Outcome::Incomplete;
    }
    return Outcome::Done;
}

void Converter::finish(StringBuilder& out) {
    char buffer[32];
    out << std::string_view(buffer, run_iconv(handle_, nullptr, buffer, sizeof buffer).written);
}

DecodedCharacter Converter::decode(std::string_view text) {
    const auto limit = static_cast<uint32_t>(std::min(text.size(), kLongestCharacter));
    for (uint32_t size = 1; size <= limit; ++size) {
        // A second one is a combining mark.
        char32_t codepoints[2] = {kInvalidCodepoint, kInvalidCodepoint};
        std::string_view start = text.substr(0, size);
        if (run_iconv(handle_, &start, codepoints, sizeof codepoints).error != EINVAL)
            return {codepoints[0], size};
    }
    return {kInvalidCodepoint, limit};
}

bool Converter::encode(char32_t codepoint, StringBuilder& out) {
    std::string_view input(reinterpret_cast<const char*>(&codepoint), sizeof codepoint);
    const size_t old_size = out.size();
    convert(input, out);
    finish(out);
    return out.size() > old_size;
}

} // namespace calf
