#include <nettle/base64.h>

#include <utility>

#include "library/standard/files/filters/built_in.h"
#include "library/standard/strings/text.h"
#include "runtime/values/string_builder.h"

namespace calf::files {
namespace {

constexpr size_t kGroupBytes = 3;
constexpr size_t kGroupDigits = 4;

class Base64Encoder final : public ByteFilter {
public:
    explicit Base64Encoder(LineLayout layout) : layout_(std::move(layout)) {}

private:
    bool convert(std::string_view input, StringBuilder& output) override {
        held_ += input;
        encode_held(held_.size() / kGroupBytes * kGroupBytes, output);
        return true;
    }

    bool drain(FilterFlush /*flush*/, StringBuilder& output) override {
        encode_held(held_.size(), output);
        return true;
    }

    void encode_held(size_t count, StringBuilder& output) {
        std::string digits(BASE64_ENCODE_RAW_LENGTH(count), '\0');
        base64_encode_raw(digits.data(), count, reinterpret_cast<const uint8_t*>(held_.data()));
        held_.erase(0, count);

        const size_t width = layout_.width == 0 ? SIZE_MAX : layout_.width / kGroupDigits * kGroupDigits;
        for (std::string_view rest = digits; !rest.empty();) {
            if (column_ == width) {
                output << layout_.ending;
                column_ = 0;
            }
            const std::string_view piece = rest.substr(0, width - column_);
            output << piece;
            column_ += piece.size();
            rest.remove_prefix(piece.size());
        }
    }

    LineLayout layout_;
    std::string held_; // Between calls, less than a group.
    size_t column_ = 0;
};

// It skips whatever is no digit, up to the padding.
class Base64Decoder final : public DecodingFilter {
public:
    explicit Base64Decoder(std::string_view name) : DecodingFilter(name) { base64_decode_init(&decoder_); }

private:
    bool convert(std::string_view input, StringBuilder& output) override {
        for (const char byte : input) {
            const bool is_base64_digit = is_alphanumeric(byte) || byte == '+' || byte == '/';
            is_padded_ |= byte == '=';
            if (is_padded_ && (is_base64_digit || digit_count_ % kGroupDigits < 2)) return refuse_input();
            if (!is_base64_digit) continue;
            ++digit_count_;
            uint8_t decoded = 0;
            if (base64_decode_single(&decoder_, &decoded, byte) == 1) output << static_cast<char>(decoded);
        }
        return true;
    }

    base64_decode_ctx decoder_{};
    size_t digit_count_ = 0;
    bool is_padded_ = false;
};

} // namespace

Ref<Filter> make_base64_encoder(LineLayout layout) {
    return make_cell<Base64Encoder>(std::move(layout));
}

Ref<Filter> make_base64_decoder(std::string_view name) {
    return make_cell<Base64Decoder>(name);
}

} // namespace calf::files
