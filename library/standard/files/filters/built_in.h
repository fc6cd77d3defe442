#pragma once

#include <string>

#include "library/standard/files/filter.h"

namespace calf::files {

// These are FilterFactories.
Ref<Filter> make_string_filter(std::string_view name, const Value& parameters);
Ref<Filter> make_converting_filter(std::string_view name, const Value& parameters);
Ref<Filter> make_dechunking_filter(std::string_view name, const Value& parameters);
Ref<Filter> make_consumed_filter(std::string_view name, const Value& parameters);

// For stream_filter_register(). Null, perhaps after a warning, on failure.
Ref<Filter> make_user_filter(std::string_view name, const String& class_name, const Value& parameters);

// How the convert.* filters lay out their text.
struct LineLayout {
    size_t width = 0;   // 0 if lines are never broken.
    std::string ending; // May be empty if they are not.
};

// The base of the convert.* filters that can meet bad input.
class DecodingFilter : public ByteFilter {
public:
    explicit DecodingFilter(std::string_view name) : name_(name) {}

protected:
    // Warns, and gives false.
    bool refuse_input() const;

private:
    std::string name_;
};

struct QuotingOptions {
    bool is_binary = false;          // Blanks and line endings are quoted too.
    bool quotes_line_starts = false; // Whatever they are.
};

Ref<Filter> make_base64_encoder(LineLayout layout);
Ref<Filter> make_base64_decoder(std::string_view name);
Ref<Filter> make_quoted_printable_encoder(LineLayout layout, QuotingOptions options);
Ref<Filter> make_quoted_printable_decoder(std::string_view name, std::string line_ending);

} // namespace calf::files
