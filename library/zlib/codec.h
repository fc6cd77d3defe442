#pragma once

#include <zlib.h>

#include <cstdint>
#include <string_view>

#include "runtime/values/heap_charge.h"
#include "runtime/values/string.h"
#include "runtime/values/string_builder.h"

namespace calf {

class Library;

namespace zlib {

// PHP's ZLIB_ENCODING_* constants, which are zlib's window bits.
enum Encoding : int { kRaw = -15, kDeflate = 15, kGzip = 31, kDeflateOrGzip = 47 };

struct Tuning {
    int window = kRaw;
    int level = Z_DEFAULT_COMPRESSION;
    int memory = MAX_MEM_LEVEL;
    int strategy = Z_DEFAULT_STRATEGY;
};

// A zlib stream in one direction, whose memory counts towards the limit.
class Codec {
public:
    enum Direction : uint8_t { kCompress, kExpand };

    Codec(Direction direction, const Tuning& tuning);
    Codec(const Codec&) = delete;
    ~Codec();

    // False if zlib refused the tuning.
    bool is_ready() const { return stream_.state != nullptr; }
    // Takes what it can from the front of `input`, and gives zlib's status: Z_OK if it only needs more. It
    // stops early once `output` has reached the limit.
    int run(std::string_view& input, int flush, StringBuilder& output, size_t limit = SIZE_MAX);
    bool set_dictionary(std::string_view dictionary);
    void restart();
    size_t consumed() const { return stream_.total_in; }

private:
    Direction direction_;
    HeapCharge charge_;
    z_stream stream_{};
};

void add_context_builtins(Library& library);
void add_gzip_file_builtins(Library& library);
void register_filters();

} // namespace zlib
} // namespace calf
