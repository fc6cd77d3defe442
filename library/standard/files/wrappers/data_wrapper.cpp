#include <utility>

#include "library/standard/files/stream.h"
#include "library/standard/files/wrappers/built_in.h"
#include "library/standard/strings/encoding.h"

// RFC 2397: data:[type/subtype][;name=value]...[;base64],contents
namespace calf::files {
namespace {

// Notes what stands before the comma. Gives what is wrong with it, if anything.
std::optional<std::string_view> parse_data_header(std::string_view header, Array& facts) {
    const std::string_view media_type = header.substr(0, header.find(';'));
    if (media_type.find('/') != std::string_view::npos) {
        facts.set("mediatype", media_type);
    } else if (!header.empty() && header != ";base64") {
        return "illegal media type";
    }
    std::string_view rest = header.substr(media_type.size());
    while (!rest.empty() && rest != ";base64") {
        const std::string_view parameter = rest.substr(1, rest.find(';', 1) - 1);
        rest.remove_prefix(parameter.size() + 1);
        const size_t equals = parameter.find('=');
        if (equals == std::string_view::npos) return "illegal parameter";
        const std::string_view name = parameter.substr(0, equals);
        if (name != "mediatype") facts.set(name, parameter.substr(equals + 1));
    }
    facts.set("base64", !rest.empty());
    return std::nullopt;
}

class DataWrapper final : public Wrapper {
public:
    std::string_view label() const override { return "RFC2397"; }
    bool is_remote() const override { return true; }

    Ref<Stream> open(OpenRequest& request) override {
        constexpr std::string_view kScheme = "data:";
        std::string_view url = request.url;
        if (!url.starts_with(kScheme)) return nullptr;
        url.remove_prefix(kScheme.size());
        if (url.starts_with("//")) url.remove_prefix(2);

        const size_t comma = url.find(',');
        if (comma == std::string_view::npos) return request.fail("rfc2397: no comma in URL");
        ArrayRef facts = Array::make_hash();
        if (const auto fault = parse_data_header(url.substr(0, comma), *facts)) {
            return request.fail(fmt::format("rfc2397: {}", *fault));
        }
        const std::string_view text = url.substr(comma + 1);
        const StringRef contents = facts->find("base64")->is_true()
                                       ? decode_base64(text, true)
                                       : url_decode(*String::make(text), UrlCoding::Form);
        if (!contents) return request.fail("rfc2397: unable to decode");
        Ref<Stream> stream = make_stream(make_data_device(*contents, std::move(facts)), request.mode);
        take_resource_id(); // PHP's is two streams, one inside the other.
        return stream;
    }
};

} // namespace

Ref<Wrapper> make_data_wrapper() {
    return make_cell<DataWrapper>();
}

} // namespace calf::files
