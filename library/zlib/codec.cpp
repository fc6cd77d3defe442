#include "library/zlib/codec.h"

#include "runtime/limits/interrupts.h"

namespace calf::zlib {
namespace {

// The most that zlib allocates, by the formulas in zconf.h.
constexpr size_t kCompressorBytes = size_t{390} << 10;
constexpr size_t kExpanderBytes = size_t{40} << 10;

} // namespace

Codec::Codec(Direction direction, const Tuning& tuning)
    : direction_(direction), charge_(direction == kCompress ? kCompressorBytes : kExpanderBytes) {
    if (direction == kCompress) {
        deflateInit2(&stream_, tuning.level, Z_DEFLATED, tuning.window, tuning.memory, tuning.strategy);
    } else {
        inflateInit2(&stream_, tuning.window);
    }
}

Codec::~Codec() {
    (direction_ == kCompress ? deflateEnd : inflateEnd)(&stream_);
}

int Codec::run(std::string_view& input, int flush, StringBuilder& output, size_t limit) {
    char chunk[16384];
    stream_.next_in = reinterpret_cast<Bytef*>(const_cast<char*>(input.data()));
    stream_.avail_in = static_cast<uInt>(input.size());
    int status = Z_OK;
    do {
        stream_.next_out = reinterpret_cast<Bytef*>(chunk);
        stream_.avail_out = sizeof chunk;
        status = (direction_ == kCompress ? deflate : inflate)(&stream_, flush);
        if (status == Z_BUF_ERROR) status = Z_OK;
        output << std::string_view(chunk, sizeof chunk - stream_.avail_out);
        if (stream_.avail_out == 0) check_interrupt();
    } while (status == Z_OK && stream_.avail_out == 0 && output.size() < limit);
    input.remove_prefix(input.size() - stream_.avail_in);
    return status;
}

bool Codec::set_dictionary(std::string_view dictionary) {
    const auto set = direction_ == kCompress ? deflateSetDictionary : inflateSetDictionary;
    return set(&stream_, reinterpret_cast<const Bytef*>(dictionary.data()), dictionary.size()) == Z_OK;
}

void Codec::restart() {
    (direction_ == kCompress ? deflateReset : inflateReset)(&stream_);
}

} // namespace calf::zlib
