#include "library/standard/files/arguments.h"
#include "library/standard/files/filters/built_in.h"
#include "runtime/values/ascii.h"

// The names and parameters of the convert.* filters.
namespace calf::files {
namespace {

class ConversionOptions {
public:
    explicit ConversionOptions(const Value& parameters)
        : options_(parameters.is_array() ? ArrayRef(parameters.as_array()) : Array::empty()) {}

    bool flag(std::string_view name) const {
        const Value* value = options_->find(name);
        return value && to_bool(value->deref());
    }

    std::string line_ending(std::string_view fallback = "") const {
        const Value* value = options_->find("line-break-chars");
        return std::string(value ? to_string(value->deref())->view() : fallback);
    }

    // A line must have room for one unit of either coding.
    LineLayout layout() const {
        constexpr int64_t kNarrowest = 4;
        std::string ending = line_ending("\r\n");
        const Value* value = options_->find("line-length");
        const int64_t width = value ? to_int(value->deref()) : 0;
        if (width < kNarrowest) return {};
        return {static_cast<size_t>(width), std::move(ending)};
    }

private:
    ArrayRef options_;
};

} // namespace

bool DecodingFilter::refuse_input() const {
    stream_warning("Stream filter ({}): invalid byte sequence", name_);
    return false;
}

Ref<Filter> make_converting_filter(std::string_view name, const Value& parameters) {
    if (!parameters.is_undef() && !parameters.is_array()) {
        stream_warning("Stream filter ({}): invalid filter parameter", name);
        return nullptr;
    }
    const ConversionOptions options(parameters);
    const std::string conversion = lowercase(name.substr(name.find('.') + 1));
    if (conversion == "base64-encode") return make_base64_encoder(options.layout());
    if (conversion == "base64-decode") return make_base64_decoder(name);
    if (conversion == "quoted-printable-decode")
        return make_quoted_printable_decoder(name, options.line_ending());
    if (conversion != "quoted-printable-encode") return nullptr;
    return make_quoted_printable_encoder(options.layout(),
                                         {options.flag("binary"), options.flag("force-encode-first")});
}

} // namespace calf::files
