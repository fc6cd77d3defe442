#include "library/filter/filters.h"
#include "library/standard/strings/encoding.h"
#include "library/standard/strings/html.h"
#include "library/standard/strings/text.h"
#include "runtime/values/string_builder.h"

// The filters that never fail: they drop or escape what is not wanted.
namespace calf::filter {
namespace {

constexpr ByteSet letters_digits_and(std::string_view others) {
    return ByteSet::where(
        [others](char byte) { return is_alphanumeric(byte) || others.find(byte) != kNotFound; });
}

ByteSet all_but(const ByteSet& bytes) {
    return ByteSet::where([&bytes](char byte) { return !bytes.contains(byte); });
}

StringRef without_bytes(const String& text, const ByteSet& unwanted) {
    return rewrite_bytes(text, unwanted, [](StringBuilder& /*out*/, size_t at) { return at + 1; });
}

Value only_bytes(const String& text, const ByteSet& wanted) {
    return without_bytes(text, all_but(wanted));
}

ByteSet with_extremes(ByteSet bytes, bool adds_low, bool adds_high) {
    if (adds_low) bytes.add_range('\0', '\x1F');
    if (adds_high) bytes.add_range('\x7F', '\xFF');
    return bytes;
}

StringRef stripped(const String& text, const Options& options) {
    const ByteSet backtick(options.has(kStripBacktick) ? "`" : "");
    return without_bytes(text, with_extremes(backtick, options.has(kStripLow), options.has(kStripHigh)));
}

// Strips what the flags say, and then writes `escaped` and what the flags add to it as "&#60;".
StringRef with_numeric_entities(const String& text, const Options& options, ByteSet escaped) {
    if (options.has(kEncodeAmp)) escaped.add('&');
    escaped = with_extremes(escaped, options.has(kEncodeLow), options.has(kEncodeHigh));
    const StringRef kept = stripped(text, options);
    return rewrite_bytes(*kept, escaped, [&kept](StringBuilder& out, size_t at) {
        out << "&#";
        out.append_int(byte_of(kept->view()[at]));
        out << ';';
        return at + 1;
    });
}

} // namespace

Filtered sanitize_raw(const String& text, const Options& options) {
    if (text.is_empty() && options.has(kEmptyStringNull)) return Value();
    return Value(with_numeric_entities(text, options, {}));
}

Filtered sanitize_string(const String& text, const Options& options) {
    const ByteSet quotes(options.has(kNoEncodeQuotes) ? "" : "'\"");
    const StringRef result = strip_every_tag(*with_numeric_entities(text, options, quotes));
    return result->is_empty() && options.has(kEmptyStringNull) ? Value() : Value(result);
}

Filtered sanitize_encoded(const String& text, const Options& options) {
    const StringRef kept = stripped(text, options);
    return Value(
        rewrite_bytes(*kept, all_but(letters_digits_and("-._")), [&kept](StringBuilder& out, size_t at) {
            append_hex_escape(out, '%', kept->view()[at]);
            return at + 1;
        }));
}

Filtered sanitize_special_chars(const String& text, const Options& options) {
    return Value(with_numeric_entities(text, options, with_extremes(ByteSet("'\"<>&"), true, false)));
}

Filtered sanitize_full_special_chars(const String& text, const Options& options) {
    return Value(encode_entities_once(text, !options.has(kNoEncodeQuotes)));
}

Filtered sanitize_email(const String& text, const Options& /*options*/) {
    return only_bytes(text, letters_digits_and("!#$%&'*+-=?^_`{|}~@.[]"));
}

Filtered sanitize_url(const String& text, const Options& /*options*/) {
    return Value(without_bytes(text, with_extremes(ByteSet(" "), true, true)));
}

Filtered sanitize_int(const String& text, const Options& /*options*/) {
    return only_bytes(text, ByteSet("+-0123456789"));
}

Filtered sanitize_float(const String& text, const Options& options) {
    std::string wanted = "+-0123456789";
    if (options.has(kAllowFraction)) wanted += '.';
    if (options.has(kAllowThousand)) wanted += ',';
    if (options.has(kAllowScientific)) wanted += "eE";
    return only_bytes(text, ByteSet(wanted));
}

Filtered sanitize_slashes(const String& text, const Options& /*options*/) {
    return Value(add_slashes(text));
}

} // namespace calf::filter
