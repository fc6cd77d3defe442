// The stream filters zlib.deflate and zlib.inflate.
#include "library/standard/files/filter.h"
#include "library/zlib/codec.h"
#include "runtime/classes/properties.h"
#include "runtime/errors/errors.h"
#include "runtime/operations/conversions.h"
#include "runtime/values/ascii.h"
#include "runtime/values/string_builder.h"

namespace calf::zlib {
namespace {

class CodecFilter final : public files::ByteFilter {
public:
    CodecFilter(Codec::Direction direction, const Tuning& tuning)
        : codec_(direction, tuning), compresses_(direction == Codec::kCompress) {}

    bool is_ready() const { return codec_.is_ready(); }

private:
    bool convert(std::string_view input, StringBuilder& output) override {
        has_unflushed_ = true;
        return run_codec(input, compresses_ ? Z_NO_FLUSH : Z_SYNC_FLUSH, output);
    }

    bool drain(files::FilterFlush flush, StringBuilder& output) override {
        if (!compresses_) return true;
        if (flush == files::FilterFlush::Closing) return run_codec({}, Z_FINISH, output);
        return !std::exchange(has_unflushed_, false) || run_codec({}, Z_SYNC_FLUSH, output);
    }

    // What follows the end of the compressed data is dropped.
    bool run_codec(std::string_view input, int flush, StringBuilder& output) {
        if (has_ended_) return true;
        const int status = codec_.run(input, flush, output);
        has_ended_ = status == Z_STREAM_END;
        if (has_ended_ || status == Z_OK) return true;
        notice("{}(): zlib: {}", running_function_name(), zError(status));
        return false;
    }

    Codec codec_;
    bool compresses_;
    bool has_unflushed_ = false;
    bool has_ended_ = false;
};

// Warns of a value that is out of range, and then keeps the setting.
void read_parameter(const Value* given, int least, int most, std::string_view complaint, int& setting) {
    if (!given) return;
    const int64_t value = to_int(*given);
    if (value < least || value > most) {
        function_warning("{} ({})", complaint, value);
    } else {
        setting = static_cast<int>(value);
    }
}

Tuning tuning_of(const Value& parameters, bool compresses) {
    ArrayRef named = Array::empty();
    if (parameters.is_array()) named = parameters.as_array();
    if (parameters.is_object()) named = cast_properties(parameters.as_object());
    Tuning tuning;
    read_parameter(named->find("window"), kRaw, compresses ? kGzip : kDeflateOrGzip,
                   "Invalid parameter given for window size", tuning.window);
    if (!compresses) return tuning;
    const Value* level =
        parameters.is_number() || parameters.is_string() ? &parameters : named->find("level");
    read_parameter(named->find("memory"), 1, MAX_MEM_LEVEL, "Invalid parameter given for memory level",
                   tuning.memory);
    read_parameter(level, -1, 9, "Invalid compression level specified.", tuning.level);
    return tuning;
}

Ref<files::Filter> make_codec_filter(std::string_view name, const Value& parameters) {
    const bool compresses = lowercase(name) == "zlib.deflate";
    if (!compresses && lowercase(name) != "zlib.inflate") return nullptr;
    auto filter = make_cell<CodecFilter>(compresses ? Codec::kCompress : Codec::kExpand,
                                         tuning_of(parameters, compresses));
    if (!filter->is_ready()) return nullptr;
    return filter;
}

} // namespace

void register_filters() {
    files::register_filter("zlib.*", make_codec_filter);
}

} // namespace calf::zlib
