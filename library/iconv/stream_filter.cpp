#include <string>

#include "library/iconv/conversion.h"
#include "library/iconv/tables.h"
#include "library/standard/files/filter.h"
#include "runtime/values/string_builder.h"

// The stream filter "convert.iconv.FROM/TO", or "convert.iconv.FROM.TO".
namespace calf::charsets {
namespace {

class ConvertingFilter : public files::ByteFilter {
public:
    ConvertingFilter(std::string_view from, std::string_view to)
        : conversion_(from, to), from_(from), to_(to) {}

    bool is_open() const { return conversion_.is_open(); }

private:
    bool convert(std::string_view input, StringBuilder& output) override {
        const StringRef joined = String::concat(unfinished_, input);
        std::string_view rest = *joined;
        const bool is_legal = conversion_.convert(rest, output) != Converter::Outcome::Illegal;
        unfinished_ = is_legal ? rest : "";
        return is_legal || refuse();
    }

    bool drain(files::FilterFlush flush, StringBuilder& output) override {
        if (flush == files::FilterFlush::Closing && !std::exchange(unfinished_, {}).empty()) return refuse();
        if (flush == files::FilterFlush::Closing) conversion_.finish(output);
        return true;
    }

    bool refuse() const {
        function_warning(R"(iconv stream filter ("{}"=>"{}"): invalid multibyte sequence)", from_, to_);
        return false;
    }

    Conversion conversion_;
    std::string from_;
    std::string to_;
    std::string unfinished_; // The start of a character whose end is yet to come.
};

Ref<files::Filter> make_converting_filter(std::string_view name, const Value& /*parameters*/) {
    constexpr std::string_view kPrefix = "convert.iconv.";
    const size_t separator = name.find_first_of("/.", kPrefix.size());
    if (separator == std::string_view::npos) return nullptr;
    const Ref<ConvertingFilter> filter = make_cell<ConvertingFilter>(
        name.substr(kPrefix.size(), separator - kPrefix.size()), name.substr(separator + 1));
    if (!filter->is_open()) return nullptr;
    return *filter;
}

} // namespace

void add_stream_filter() {
    files::register_filter("convert.iconv.*", make_converting_filter);
}

} // namespace calf::charsets
