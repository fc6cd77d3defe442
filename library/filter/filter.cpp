#include <algorithm>

#include "library/filter/filters.h"
#include "library/pcre/search.h"
#include "runtime/binding/library.h"
#include "runtime/model/class.h"
#include "runtime/model/upcalls.h"
#include "runtime/operations/conversions.h"

namespace calf {
namespace filter {
namespace {

enum FilterId : int64_t {
    kInt = 257,
    kBool,
    kFloat,
    kRegexp = 272,
    kValidUrl,
    kValidEmail,
    kIp,
    kMac,
    kDomain,
    kString = 513,
    kEncoded,
    kSpecialChars,
    kRaw,
    kEmail,
    kUrl,
    kNumberInt,
    kNumberFloat,
    kFullSpecialChars = 522,
    kSlashes,
    kCallback = 1024,
};

template <bool (*IsValid)(const String&, const Options&)>
Filtered unchanged_if(const String& text, const Options& options) {
    return IsValid(text, options) ? Filtered(text) : std::nullopt;
}

bool matches_regexp(const String& text, const Options& options) {
    const Value regexp = options.find("regexp");
    if (!regexp.is_string()) throw_value_error("{}(): \"regexp\" option is missing", running_function_name());
    const Ref<regex::Pattern> pattern = regex::find_pattern(regexp.as_string());
    return pattern && regex::Search(*pattern, text).next();
}

Filtered call_back(const String& text, const Options& options) {
    const std::optional<Callable> callback = resolve_callable(options.values);
    if (!callback) throw_type_error("{}(): Option must be a valid callback", running_function_name());
    return (*callback)(text);
}

struct Filter {
    std::string_view name;
    FilterId id;
    Filtered (*apply)(const String& text, const Options& options);
};

constexpr Filter kFilters[] = {
    {"int", kInt, validate_int},
    {"boolean", kBool, validate_bool},
    {"float", kFloat, validate_float},
    {"validate_regexp", kRegexp, unchanged_if<matches_regexp>},
    {"validate_domain", kDomain, unchanged_if<is_domain>},
    {"validate_url", kValidUrl, unchanged_if<is_url>},
    {"validate_email", kValidEmail, unchanged_if<is_email>},
    {"validate_ip", kIp, unchanged_if<is_ip_address>},
    {"validate_mac", kMac, unchanged_if<is_mac_address>},
    {"string", kString, sanitize_string},
    {"stripped", kString, sanitize_string},
    {"encoded", kEncoded, sanitize_encoded},
    {"special_chars", kSpecialChars, sanitize_special_chars},
    {"full_special_chars", kFullSpecialChars, sanitize_full_special_chars},
    {"unsafe_raw", kRaw, sanitize_raw},
    {"email", kEmail, sanitize_email},
    {"url", kUrl, sanitize_url},
    {"number_int", kNumberInt, sanitize_int},
    {"number_float", kNumberFloat, sanitize_float},
    {"add_slashes", kSlashes, sanitize_slashes},
    {"callback", kCallback, call_back},
};

// Null, after PHP's warning, for an unknown id.
const Filter* find_filter(int64_t id) {
    for (const Filter& filter : kFilters) {
        if (filter.id == id) return &filter;
    }
    function_warning("Unknown filter with ID {}", id);
    return nullptr;
}

// A filter with its options.
class Request {
public:
    // `definition` holds flags, or is an array with any of "filter", "flags" and "options".
    Request(const Filter* filter, const Value& definition, uint32_t argument) : filter_(filter) {
        if (definition.is_array()) {
            read_definition({.values = definition});
        } else {
            options_.flags = definition.as_int();
        }
        if (options_.has(kNullOnFailure) && options_.has(kThrowOnFailure))
            throw_argument_value_error(argument,
                                       "cannot use both FILTER_NULL_ON_FAILURE and FILTER_THROW_ON_FAILURE");
        if (!filter_) filter_ = find_filter(kRaw);
    }

    Value apply(const Value& value) const {
        const bool takes_any_shape = filter_->id == kCallback && options_.values.is_set();
        if (value.is_array()) {
            if (takes_any_shape ||
                (options_.has(kRequireArray | kForceArray) && !options_.has(kRequireScalar)))
                return apply_to_all(value);
            return fail("not a scalar value (got an array)");
        }
        if (options_.has(kRequireArray)) return fail(fmt::format("not an array (got {})", value_name(value)));
        const Value result = apply_to_scalar(value);
        return options_.has(kForceArray) ? Value(Array::list_of({result})) : result;
    }

private:
    void read_definition(const Options& definition) {
        if (const Value id = definition.find("filter"); !id.is_undef()) filter_ = find_filter(to_int(id));
        const Value values = definition.find("options");
        if (values.is_array() || (filter_ && filter_->id == kCallback && values.is_set()))
            options_.values = values;
        options_.flags = to_int(definition.find("flags"));
    }

    Value fail(std::string_view reason) const {
        if (options_.has(kThrowOnFailure))
            throw_new("Filter\\FilterFailedException", fmt::format("filter validation failed: {}", reason));
        return options_.has(kNullOnFailure) ? Value() : Value(false);
    }

    Value apply_to_all(const Value& value) const {
        if (!value.is_array()) return apply_to_scalar(value);
        check_native_stack();
        const Array& array = value.as_array();
        const RecursionGuard guard(array);
        if (guard.is_recursive()) return value;
        ArrayRef results = Array::make(array.size());
        for (const auto [key, element] : array) {
            results->set(key, apply_to_all(Value(element.deref())));
        }
        return results;
    }

    Value apply_to_scalar(const Value& value) const {
        Value result = filtered(value);
        const bool looks_failed = options_.has(kNullOnFailure) ? result.is_null() : result.is_false();
        if (!looks_failed) return result;
        const Value fallback = options_.find("default");
        return fallback.is_undef() ? result : fallback;
    }

    Value filtered(const Value& value) const {
        if (value.is_object() && !value.as_object().cls().magic.to_string)
            return fail(fmt::format("object of type {} has no __toString() method", type_name(value)));
        const StringRef text = to_string(value);
        if (Filtered result = filter_->apply(*text, options_)) return std::move(*result);
        if (!options_.has(kThrowOnFailure)) return fail("");
        return fail(fmt::format("filter {} not satisfied by '{}'", filter_->name, text->c_str()));
    }

    const Filter* filter_;
    Options options_;
};

Value filter_var(const Value& value, int64_t id, const Value& definition) {
    const Filter* filter = find_filter(id);
    return filter ? Request(filter, definition, 3).apply(value) : Value(false);
}

Value filter_var_array(const Array& array, const Value& definitions, bool adds_missing) {
    if (definitions.is_int()) {
        const Filter* filter = find_filter(definitions.as_int());
        return filter ? Request(filter, int64_t{kRequireArray}, 2).apply(array) : Value(false);
    }
    ArrayRef results = Array::make_hash();
    for (const auto [key, element] : definitions.as_array()) {
        if (key.is_int()) throw_argument_type_error(2, "must contain only string keys");
        if (key.as_string().is_empty()) throw_argument_value_error(2, "cannot contain empty keys");
        const Value* found = array.find(key);
        if (!found) {
            if (adds_missing) results->set(key, Value());
            continue;
        }
        const Value value = found->deref();
        const Value definition = element.deref();
        const Request request = definition.is_array() ? Request(nullptr, definition, 2)
                                                      : Request(find_filter(to_int(definition)), 0, 2);
        results->set(key, request.apply(value));
    }
    return results;
}

ArrayRef filter_list() {
    ArrayRef names = Array::make();
    for (const Filter& filter : kFilters) {
        names->append(filter.name);
    }
    return names;
}

OrFalse<int64_t> filter_id(std::string_view name) {
    for (const Filter& filter : kFilters) {
        if (filter.name == name) return filter.id;
    }
    return {};
}

constexpr Builtin kFunctions[] = {
    builtin<filter_var>(
        "filter_var(mixed $value, int $filter = FILTER_DEFAULT, array|int $options = 0): mixed"),
    builtin<filter_var_array>("filter_var_array(array $array, array|int $options = FILTER_DEFAULT, "
                              "bool $add_empty = true): array|false|null"),
    builtin<filter_list>("filter_list(): array"),
    builtin<filter_id>("filter_id(string $name): int|false"),
};

constexpr BuiltinClass kClasses[] = {
    {R"(class Filter\FilterException extends Exception)"},
    {R"(class Filter\FilterFailedException extends Filter\FilterException)"},
};

constexpr std::string_view kUseHtmlspecialchars =
    "#[Deprecated(since: '8.1', message: 'use htmlspecialchars() instead')]";

constexpr BuiltinConstant kConstants[] = {
    {"FILTER_FLAG_NONE", int64_t{0}},
    {"FILTER_REQUIRE_SCALAR", kRequireScalar},
    {"FILTER_REQUIRE_ARRAY", kRequireArray},
    {"FILTER_FORCE_ARRAY", kForceArray},
    {"FILTER_NULL_ON_FAILURE", kNullOnFailure},
    {"FILTER_THROW_ON_FAILURE", kThrowOnFailure},
    {"FILTER_VALIDATE_INT", kInt},
    {"FILTER_VALIDATE_BOOLEAN", kBool},
    {"FILTER_VALIDATE_BOOL", kBool},
    {"FILTER_VALIDATE_FLOAT", kFloat},
    {"FILTER_VALIDATE_REGEXP", kRegexp},
    {"FILTER_VALIDATE_DOMAIN", kDomain},
    {"FILTER_VALIDATE_URL", kValidUrl},
    {"FILTER_VALIDATE_EMAIL", kValidEmail},
    {"FILTER_VALIDATE_IP", kIp},
    {"FILTER_VALIDATE_MAC", kMac},
    {"FILTER_DEFAULT", kRaw},
    {"FILTER_UNSAFE_RAW", kRaw},
    {"FILTER_SANITIZE_STRING", kString, kUseHtmlspecialchars},
    {"FILTER_SANITIZE_STRIPPED", kString, kUseHtmlspecialchars},
    {"FILTER_SANITIZE_ENCODED", kEncoded},
    {"FILTER_SANITIZE_SPECIAL_CHARS", kSpecialChars},
    {"FILTER_SANITIZE_FULL_SPECIAL_CHARS", kFullSpecialChars},
    {"FILTER_SANITIZE_EMAIL", kEmail},
    {"FILTER_SANITIZE_URL", kUrl},
    {"FILTER_SANITIZE_NUMBER_INT", kNumberInt},
    {"FILTER_SANITIZE_NUMBER_FLOAT", kNumberFloat},
    {"FILTER_SANITIZE_ADD_SLASHES", kSlashes},
    {"FILTER_CALLBACK", kCallback},
    {"FILTER_FLAG_ALLOW_OCTAL", kAllowOctal},
    {"FILTER_FLAG_ALLOW_HEX", kAllowHex},
    {"FILTER_FLAG_STRIP_LOW", kStripLow},
    {"FILTER_FLAG_STRIP_HIGH", kStripHigh},
    {"FILTER_FLAG_STRIP_BACKTICK", kStripBacktick},
    {"FILTER_FLAG_ENCODE_LOW", kEncodeLow},
    {"FILTER_FLAG_ENCODE_HIGH", kEncodeHigh},
    {"FILTER_FLAG_ENCODE_AMP", kEncodeAmp},
    {"FILTER_FLAG_NO_ENCODE_QUOTES", kNoEncodeQuotes},
    {"FILTER_FLAG_EMPTY_STRING_NULL", kEmptyStringNull},
    {"FILTER_FLAG_ALLOW_FRACTION", kAllowFraction},
    {"FILTER_FLAG_ALLOW_THOUSAND", kAllowThousand},
    {"FILTER_FLAG_ALLOW_SCIENTIFIC", kAllowScientific},
    {"FILTER_FLAG_PATH_REQUIRED", kPathRequired},
    {"FILTER_FLAG_QUERY_REQUIRED", kQueryRequired},
    {"FILTER_FLAG_IPV4", kIpv4},
    {"FILTER_FLAG_IPV6", kIpv6},
    {"FILTER_FLAG_NO_RES_RANGE", kNoReservedRange},
    {"FILTER_FLAG_NO_PRIV_RANGE", kNoPrivateRange},
    {"FILTER_FLAG_GLOBAL_RANGE", kGlobalRange},
    {"FILTER_FLAG_HOSTNAME", kHostname},
    {"FILTER_FLAG_EMAIL_UNICODE", kEmailUnicode},
};

} // namespace
} // namespace filter

void add_filter_builtins(Library& library) {
    library.add("filter", filter::kFunctions);
    library.add(filter::kClasses);
    library.add(filter::kConstants);
}

} // namespace calf
