// DeflateContext and InflateContext: data that comes in pieces.
#include "library/zlib/codec.h"
#include "runtime/binding/library.h"
#include "runtime/classes/class_table.h"
#include "runtime/classes/properties.h"
#include "runtime/operations/conversions.h"
#include "runtime/values/string_builder.h"

namespace calf::zlib {
namespace {

struct CodecContext : NativeState {
    std::optional<Codec> codec;
    std::string dictionary; // For when an expander asks for it.
    int status = Z_OK;
};

class Options {
public:
    explicit Options(const Value& options)
        : values_(options.is_array() ? ArrayRef(options.as_array()) : cast_properties(options.as_object())) {}

    int64_t number(std::string_view name, int fallback) const {
        const Value* value = values_->find(name);
        return value ? to_int(*value) : fallback;
    }

    int number_between(std::string_view name, int fallback, int least, int most) const {
        const int64_t value = number(name, fallback);
        if (value < least || value > most)
            throw_value_error(R"({}(): "{}" option must be between {} and {})", running_function_name(), name,
                              least, most);
        return static_cast<int>(value);
    }

    std::string dictionary() const {
        const Value* option = values_->find("dictionary");
        if (!option) return "";
        const Value given = option->deref();
        if (given.is_string()) return std::string(given.as_string().view());
        if (!given.is_array())
            throw_argument_type_error(2, "must be of type zero-terminated string or array, {} given",
                                      value_name(given));
        std::string joined;
        for (const auto [key, value] : given.as_array()) {
            const StringRef word = to_string(value);
            if (word->is_empty()) throw_argument_value_error(2, "must not contain empty strings");
            if (word->view().find('\0') != std::string_view::npos)
                throw_argument_value_error(2, "must not contain strings with null bytes");
            joined.append(word->view()).push_back('\0');
        }
        return joined;
    }

private:
    ArrayRef values_;
};

constexpr std::string_view kEncodingNames = "ZLIB_ENCODING_RAW, ZLIB_ENCODING_GZIP, or ZLIB_ENCODING_DEFLATE";

bool is_encoding(int64_t encoding) {
    return encoding == kRaw || encoding == kGzip || encoding == kDeflate;
}

int window_bits(int64_t encoding, int64_t window) {
    return static_cast<int>(encoding == kRaw ? -window : encoding - MAX_WBITS + window);
}

OrFalse<ObjectRef> make_context(Codec::Direction direction, const Tuning& tuning, std::string dictionary) {
    ObjectRef object =
        Object::make(builtin_class(direction == Codec::kCompress ? "DeflateContext" : "InflateContext"));
    auto& context = object->native<CodecContext>();
    if (!context.codec.emplace(direction, tuning).is_ready()) {
        function_warning("Failed allocating zlib.{} context",
                         direction == Codec::kCompress ? "deflate" : "inflate");
        return std::nullopt;
    }
    if (!dictionary.empty() && (direction == Codec::kCompress || tuning.window < 0))
        context.codec->set_dictionary(dictionary);
    context.dictionary = std::move(dictionary);
    return object;
}

OrFalse<ObjectRef> start_deflating(int64_t encoding, const Value& given) {
    const Options options(given);
    const int level = options.number_between("level", Z_DEFAULT_COMPRESSION, -1, 9);
    const int memory = options.number_between("memory", 8, 1, MAX_MEM_LEVEL);
    const int window = options.number_between("window", MAX_WBITS, 8, MAX_WBITS);
    const int64_t strategy = options.number("strategy", Z_DEFAULT_STRATEGY);
    if (strategy < Z_DEFAULT_STRATEGY || strategy > Z_FIXED) {
        throw_value_error("deflate_init(): \"strategy\" option must be one of ZLIB_FILTERED, "
                          "ZLIB_HUFFMAN_ONLY, ZLIB_RLE, ZLIB_FIXED, or ZLIB_DEFAULT_STRATEGY");
    }
    std::string dictionary = options.dictionary();
    if (!is_encoding(encoding)) throw_argument_value_error(1, "must be one of {}", kEncodingNames);
    const Tuning tuning{window_bits(encoding, window), level, memory, static_cast<int>(strategy)};
    return make_context(Codec::kCompress, tuning, std::move(dictionary));
}

OrFalse<ObjectRef> start_inflating(int64_t encoding, const Value& given) {
    const Options options(given);
    const int64_t window = options.number("window", MAX_WBITS);
    if (window < 8 || window > MAX_WBITS)
        throw_value_error("zlib window size (logarithm) ({}) must be within 8..15", window);
    std::string dictionary = options.dictionary();
    if (!is_encoding(encoding))
        throw_value_error(
            "Encoding mode must be ZLIB_ENCODING_RAW, ZLIB_ENCODING_GZIP or ZLIB_ENCODING_DEFLATE");
    return make_context(Codec::kExpand, {window_bits(encoding, window)}, std::move(dictionary));
}

// Ready for more data, even if the last piece ended a stream.
CodecContext& resumed(Object& object, int64_t flush) {
    if (flush < Z_NO_FLUSH || flush > Z_BLOCK) {
        throw_argument_value_error(3, "must be one of ZLIB_NO_FLUSH, ZLIB_PARTIAL_FLUSH, ZLIB_SYNC_FLUSH, "
                                      "ZLIB_FULL_FLUSH, ZLIB_BLOCK, or ZLIB_FINISH");
    }
    auto& context = object.native<CodecContext>();
    if (!context.codec) throw_argument_value_error(1, "has not been initialized");
    if (context.status == Z_STREAM_END) {
        context.codec->restart();
        context.status = Z_OK;
    }
    return context;
}

OrFalse<StringRef> add_piece(Object& object, std::string_view data, int64_t flush) {
    CodecContext& context = resumed(object, flush);
    StringBuilder output;
    if (data.empty() && flush != Z_FINISH) return output.take();
    context.status = context.codec->run(data, static_cast<int>(flush), output);
    if (context.status == Z_NEED_DICT) {
        if (context.dictionary.empty()) {
            function_warning("Inflating this data requires a preset dictionary, please specify it in the "
                             "options array of inflate_init()");
            return std::nullopt;
        }
        if (!context.codec->set_dictionary(context.dictionary)) {
            function_warning("Dictionary does not match expected dictionary (incorrect adler32 hash)");
            return std::nullopt;
        }
        context.status = context.codec->run(data, static_cast<int>(flush), output);
    }
    if (context.status < Z_OK) {
        function_warning("{}", zError(context.status));
        return std::nullopt;
    }
    if (context.status == Z_OK && flush == Z_FINISH) context.status = Z_BUF_ERROR;
    return output.take();
}

int64_t status_of(Object& context) {
    return context.native<CodecContext>().status;
}

size_t consumed_by(Object& context) {
    const std::optional<Codec>& codec = context.native<CodecContext>().codec;
    return codec ? codec->consumed() : 0;
}

constexpr Builtin kContextFunctions[] = {
    builtin<start_deflating>("deflate_init(int $encoding, object|array $options = []): DeflateContext|false"),
    builtin<add_piece>("deflate_add(DeflateContext $context, string $data, int $flush_mode = "
                       "ZLIB_SYNC_FLUSH): string|false"),
    builtin<start_inflating>("inflate_init(int $encoding, object|array $options = []): InflateContext|false"),
    builtin<add_piece>("inflate_add(InflateContext $context, string $data, int $flush_mode = "
                       "ZLIB_SYNC_FLUSH): string|false"),
    builtin<status_of>("inflate_get_status(InflateContext $context): int"),
    builtin<consumed_by>("inflate_get_read_len(InflateContext $context): int"),
};

constexpr uint8_t kOpaque = BuiltinClass::kForbidsDynamicProperties | BuiltinClass::kNotSerializable;

constexpr BuiltinClass kContextClasses[] = {
    {.header = "final class InflateContext",
     .native = &kLayoutOf<CodecContext>,
     .flags = kOpaque,
     .refusal_of_new = "Cannot directly construct InflateContext, use inflate_init() instead"},
    {.header = "final class DeflateContext",
     .native = &kLayoutOf<CodecContext>,
     .flags = kOpaque,
     .refusal_of_new = "Cannot directly construct DeflateContext, use deflate_init() instead"},
};

} // namespace

void add_context_builtins(Library& library) {
    library.add("zlib", kContextFunctions);
    library.add(kContextClasses);
}

} // namespace calf::zlib
