// Whole strings.
#include "library/zlib/codec.h"
#include "runtime/binding/library.h"
#include "runtime/values/string_builder.h"

namespace calf {
namespace zlib {
namespace {

StringRef encode(std::string_view data, int64_t level, uint32_t level_number, int64_t encoding,
                 uint32_t encoding_number) {
    if (level < -1 || level > 9) throw_argument_value_error(level_number, "must be between -1 and 9");
    if (encoding != kRaw && encoding != kGzip && encoding != kDeflate) {
        throw_argument_value_error(
            encoding_number,
            "must be one of ZLIB_ENCODING_RAW, ZLIB_ENCODING_GZIP, or ZLIB_ENCODING_DEFLATE");
    }
    StringBuilder output;
    Codec(Codec::kCompress, {static_cast<int>(encoding), static_cast<int>(level)})
        .run(data, Z_FINISH, output);
    return output.take();
}

StringRef encode_at_level(std::string_view data, int64_t level, int64_t encoding) {
    return encode(data, level, 2, encoding, 3);
}

StringRef encode_as(std::string_view data, int64_t encoding, int64_t level) {
    return encode(data, level, 3, encoding, 2);
}

int expand(std::string_view data, Encoding encoding, size_t longest, StringBuilder& output) {
    output.truncate(0);
    const int status = Codec(Codec::kExpand, {encoding}).run(data, Z_NO_FLUSH, output, longest + 1);
    if (output.size() > longest) return Z_MEM_ERROR;
    return status == Z_OK ? Z_DATA_ERROR : status;
}

template <Encoding Expected>
OrFalse<StringRef> decode(std::string_view data, int64_t max_length) {
    if (max_length < 0) throw_argument_value_error(2, "must be greater than or equal to 0");
    const size_t longest = max_length == 0 ? String::kMaxSize : max_length;
    StringBuilder output;
    int status = expand(data, Expected, longest, output);
    if (status == Z_DATA_ERROR && Expected == kDeflateOrGzip) status = expand(data, kRaw, longest, output);
    if (status == Z_STREAM_END) return output.take();
    function_warning("{}", zError(status));
    return std::nullopt;
}

constexpr Builtin kStringFunctions[] = {
    builtin<encode_as>("zlib_encode(string $data, int $encoding, int $level = -1): string|false"),
    builtin<encode_at_level>(
        "gzdeflate(string $data, int $level = -1, int $encoding = ZLIB_ENCODING_RAW): string|false"),
    builtin<encode_at_level>(
        "gzencode(string $data, int $level = -1, int $encoding = ZLIB_ENCODING_GZIP): string|false"),
    builtin<encode_at_level>(
        "gzcompress(string $data, int $level = -1, int $encoding = ZLIB_ENCODING_DEFLATE): string|false"),
    builtin<decode<kDeflateOrGzip>>("zlib_decode(string $data, int $max_length = 0): string|false"),
    builtin<decode<kRaw>>("gzinflate(string $data, int $max_length = 0): string|false"),
    builtin<decode<kGzip>>("gzdecode(string $data, int $max_length = 0): string|false"),
    builtin<decode<kDeflate>>("gzuncompress(string $data, int $max_length = 0): string|false"),
};

constexpr BuiltinConstant kConstants[] = {
    {"FORCE_GZIP", int64_t{kGzip}},
    {"FORCE_DEFLATE", int64_t{kDeflate}},
    {"ZLIB_ENCODING_RAW", int64_t{kRaw}},
    {"ZLIB_ENCODING_GZIP", int64_t{kGzip}},
    {"ZLIB_ENCODING_DEFLATE", int64_t{kDeflate}},
    {"ZLIB_VERSION", std::string_view(ZLIB_VERSION)},
    {"ZLIB_VERNUM", int64_t{ZLIB_VERNUM}},
    {"ZLIB_NO_FLUSH", int64_t{Z_NO_FLUSH}},
    {"ZLIB_PARTIAL_FLUSH", int64_t{Z_PARTIAL_FLUSH}},
    {"ZLIB_SYNC_FLUSH", int64_t{Z_SYNC_FLUSH}},
    {"ZLIB_FULL_FLUSH", int64_t{Z_FULL_FLUSH}},
    {"ZLIB_BLOCK", int64_t{Z_BLOCK}},
    {"ZLIB_FINISH", int64_t{Z_FINISH}},
    {"ZLIB_FILTERED", int64_t{Z_FILTERED}},
    {"ZLIB_HUFFMAN_ONLY", int64_t{Z_HUFFMAN_ONLY}},
    {"ZLIB_RLE", int64_t{Z_RLE}},
    {"ZLIB_FIXED", int64_t{Z_FIXED}},
    {"ZLIB_DEFAULT_STRATEGY", int64_t{Z_DEFAULT_STRATEGY}},
    {"ZLIB_OK", int64_t{Z_OK}},
    {"ZLIB_STREAM_END", int64_t{Z_STREAM_END}},
    {"ZLIB_NEED_DICT", int64_t{Z_NEED_DICT}},
    {"ZLIB_ERRNO", int64_t{Z_ERRNO}},
    {"ZLIB_STREAM_ERROR", int64_t{Z_STREAM_ERROR}},
    {"ZLIB_DATA_ERROR", int64_t{Z_DATA_ERROR}},
    {"ZLIB_MEM_ERROR", int64_t{Z_MEM_ERROR}},
    {"ZLIB_BUF_ERROR", int64_t{Z_BUF_ERROR}},
    {"ZLIB_VERSION_ERROR", int64_t{Z_VERSION_ERROR}},
};

} // namespace
} // namespace zlib

void add_zlib_builtins(Library& library) {
    library.add("zlib", zlib::kStringFunctions);
    library.add(zlib::kConstants);
    zlib::add_context_builtins(library);
    zlib::add_gzip_file_builtins(library);
    zlib::register_filters();
}

} // namespace calf
