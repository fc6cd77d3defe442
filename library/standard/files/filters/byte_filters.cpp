#include <algorithm>
#include <cstdio>

#include "library/standard/files/arguments.h"
#include "library/standard/files/filters/built_in.h"
#include "library/standard/strings/text.h"
#include "runtime/values/ascii.h"
#include "runtime/values/string_builder.h"

// The base of the built-in filters, and the small ones.
namespace calf::files {
namespace {

char rotate_letter(char byte) {
    if (!is_alpha(byte)) return byte;
    return static_cast<char>(to_lower(byte) < 'n' ? byte + 13 : byte - 13);
}

// It keeps the buckets as they come, which a user's filter after it can see.
class MappingFilter final : public Filter {
public:
    explicit MappingFilter(char (*map)(char)) : map_(map) {}

    FilterStatus run(FilterPass& pass) override {
        for (StringRef& bucket : pass.input) {
            char* bytes = String::separate(bucket);
            std::transform(bytes, bytes + bucket->size(), bytes, map_);
            pass.consumed += bucket->size();
        }
        pass.output = std::move(pass.input);
        return FilterStatus::PassOn;
    }

private:
    char (*map_)(char);
};

// Changes nothing. At the end, it leaves the stream just after the bytes that it had passed on by then.
class ConsumedFilter final : public Filter {
public:
    FilterStatus run(FilterPass& pass) override {
        if (!position_) position_ = pass.stream.position().value_or(0);
        for (const StringRef& bucket : pass.input) {
            pass.consumed += bucket->size();
        }
        if (pass.flush == FilterFlush::Closing) pass.stream.seek(static_cast<int64_t>(*position_), SEEK_SET);
        *position_ += pass.consumed;
        pass.output = std::move(pass.input);
        return FilterStatus::PassOn;
    }

private:
    std::optional<size_t> position_;
};

// Undoes HTTP's chunked transfer coding. From the first fault on, it passes everything through.
class DechunkingFilter final : public ByteFilter {
    enum class Place : uint8_t {
        SizeStart,
        Size,
        SizeLine,
        SizeLineFeed,
        Body,
        BodyEnd,
        BodyLineFeed,
        Trailer,
        Fault
    };

    bool convert(std::string_view input, StringBuilder& output) override {
        while (!input.empty() && place_ != Place::Trailer) {
            if (place_ == Place::Fault) {
                output << input;
                break;
            }
            if (place_ == Place::Body) {
                const std::string_view body = input.substr(0, size_);
                output << body;
                input.remove_prefix(body.size());
                size_ -= body.size();
                if (size_ == 0) place_ = Place::BodyEnd;
            } else if (takes(input.front())) {
                input.remove_prefix(1);
            }
        }
        return true;
    }

    // False if the byte belongs to the next place.
    bool takes(char byte) {
        switch (place_) {
        case Place::SizeStart:
        case Place::Size:
            return takes_digit(hex_digit_value(byte));
        case Place::SizeLine:
            if (byte == '\r' || byte == '\n') place_ = Place::SizeLineFeed;
            return byte != '\n';
        case Place::SizeLineFeed:
            return takes_line_feed(byte, size_ == 0 ? Place::Trailer : Place::Body);
        case Place::BodyEnd:
            place_ = Place::BodyLineFeed;
            return byte == '\r';
        default:
            return takes_line_feed(byte, Place::SizeStart);
        }
    }

    bool takes_digit(int digit) {
        if (digit < 0) {
            place_ = place_ == Place::SizeStart ? Place::Fault : Place::SizeLine;
            return false;
        }
        size_ = size_ * 16 + digit;
        place_ = Place::Size;
        return true;
    }

    bool takes_line_feed(char byte, Place next) {
        place_ = byte == '\n' ? next : Place::Fault;
        return byte == '\n';
    }

    Place place_ = Place::SizeStart;
    size_t size_ = 0; // What is left of the chunk.
};

} // namespace

FilterStatus ByteFilter::run(FilterPass& pass) {
    const auto pass_on = [&](StringBuilder& output) {
        if (output.size() != 0) pass.output.push_back(output.take());
    };
    for (const StringRef& bucket : pass.input) {
        StringBuilder output(bucket->size());
        if (!convert(*bucket, output)) return FilterStatus::Failed;
        pass.consumed += bucket->size();
        pass_on(output);
    }
    if (pass.flush == FilterFlush::None) return FilterStatus::PassOn;
    StringBuilder output;
    if (!drain(pass.flush, output)) return FilterStatus::Failed;
    pass_on(output);
    return FilterStatus::PassOn;
}

Ref<Filter> make_string_filter(std::string_view name, const Value& /*parameters*/) {
    if (name == "string.rot13") return make_cell<MappingFilter>(rotate_letter);
    return make_cell<MappingFilter>(name == "string.toupper" ? to_upper : to_lower);
}

Ref<Filter> make_dechunking_filter(std::string_view /*name*/, const Value& /*parameters*/) {
    return make_cell<DechunkingFilter>();
}

Ref<Filter> make_consumed_filter(std::string_view /*name*/, const Value& /*parameters*/) {
    return make_cell<ConsumedFilter>();
}

} // namespace calf::files
