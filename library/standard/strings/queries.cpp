#include <algorithm>
#include <string>
#include <vector>

#include "library/standard/strings/encoding.h"
#include "library/standard/strings/tables.h"
#include "library/standard/strings/text.h"
#include "runtime/classes/enums.h"
#include "runtime/classes/properties.h"
#include "runtime/model/runtime.h"
#include "runtime/operations/conversions.h"
#include "runtime/values/string_builder.h"

// The query strings of URLs.
namespace calf {
namespace {

enum QueryEncoding : int64_t { kRfc1738 = 1, kRfc3986 = 2 };

// As PHP names a variable that comes from a form.
StringRef variable_name(std::string_view text) {
    StringRef name = String::uninitialized(text.size());
    const auto is_illegal = [](char byte) { return byte == ' ' || byte == '.' || byte == '['; };
    std::replace_copy_if(text.begin(), text.end(), name->mutable_data(), is_illegal, '_');
    return name;
}

// "a[b][]" gives "a", "b" and a null, which appends. Empty if the name is not usable.
std::vector<StringRef> parse_keys(std::string_view name, size_t max_depth) {
    name.remove_prefix(std::min(name.find_first_not_of(' '), name.size()));
    if (name.empty() || name.front() == '[') return {};
    size_t open = name.find('[');
    if (name.find(']', open) == kNotFound) open = kNotFound;
    std::vector<StringRef> keys{variable_name(name.substr(0, open))};
    for (std::string_view prefix : {"__Host-", "__Secure-"}) {
        // A name must not gain one of these protected prefixes by being mangled.
        if (keys[0]->view().starts_with(prefix) && !name.starts_with(prefix)) return {};
    }
    while (peek_at(name, open) == '[' && keys.size() <= max_depth + 1) {
        const size_t close = name.find(']', open);
        if (close == kNotFound) break;
        const std::string_view key = name.substr(open + 1, close - open - 1);
        keys.push_back(key.empty() || (key.size() == 1 && is_space(key[0])) ? nullptr : String::make(key));
        open = close + 1;
    }
    return keys;
}

void store_variable(Array& variables, std::string_view name, const StringRef& text, size_t max_depth) {
    const std::vector<StringRef> keys = parse_keys(name, max_depth);
    if (keys.size() > max_depth + 1) {
        variables.erase(*keys.front());
        return;
    }
    Array* container = &variables;
    for (const StringRef& key : keys) {
        if (!key && !container->can_append()) return;
        Value& slot = key ? container->find_or_add(*key) : container->append_slot();
        if (&key == &keys.back()) {
            slot = text;
        } else {
            if (!slot.is_array()) slot = Array::make();
            container = &slot.array_for_write();
        }
    }
}

StringRef decode_form(std::string_view text) {
    return url_decode(*String::make(text), UrlCoding::Form);
}

void parse_str(std::string_view query, Reference& result) {
    query = until_nul(query);
    const Settings& settings = runtime().settings;
    const auto max_count = static_cast<size_t>(settings.get_int("max_input_vars"));
    const auto max_depth = static_cast<size_t>(settings.get_int("max_input_nesting_level"));
    const ByteSet separators(*settings.get("arg_separator.input"));
    ArrayRef variables = Array::make();
    size_t count = 0;
    for (size_t at = 0; (at = separators.skip_members(query, at)) < query.size();) {
        if (++count > max_count) {
            function_warning(
                "Input variables exceeded {}. To increase the limit change max_input_vars in php.ini.",
                max_count);
            break;
        }
        const std::string_view pair = query.substr(at, separators.next_member(query, at) - at);
        const size_t equals = pair.find('=');
        const std::string_view value = equals == kNotFound ? "" : pair.substr(equals + 1);
        store_variable(*variables, until_nul(*decode_form(pair.substr(0, equals))), decode_form(value),
                       max_depth);
        at += pair.size();
    }
    result.assign(std::move(variables));
}

class QueryBuilder {
public:
    QueryBuilder(std::string_view numeric_prefix, std::string_view separator, UrlCoding coding)
        : numeric_prefix_(numeric_prefix), separator_(separator), coding_(coding) {}

    StringRef build(const Value& data) {
        add_members(data, true);
        return out_.take();
    }

private:
    void add_members(const Value& container, bool is_outermost) {
        check_native_stack();
        const RecursionGuard guard(container.as_cell());
        if (guard.is_recursive()) return;
        const ArrayRef members =
            container.is_array()
                ? ArrayRef(container.as_array())
                : accessible_raw_properties(container.as_object().initialized(), calling_scope());
        const size_t outer_size = name_.size();
        for (const auto& [key, value] : *members) {
            if (is_outermost && key.is_int() && container.is_array()) name_ << numeric_prefix_;
            const StringRef name = encode(key.to_value());
            is_outermost ? name_ << *name : name_ << "%5B" << *name << "%5D";
            add_value(value.deref());
            name_.truncate(outer_size);
        }
    }

    void add_value(const Value& value) {
        if (value.is_object() && is_enum_case(value.as_object())) return add_enum_case(value.as_object());
        if (value.is_array() || value.is_object()) return add_members(value, false);
        if (!value.is_set() || value.is_resource()) return;
        if (out_.size() > 0) out_ << separator_;
        out_ << name_.view() << '=' << *encode(value.is_false() ? Value(0) : value);
    }

    void add_enum_case(const Object& enum_case) {
        const Value* backing = enum_case_value(enum_case);
        if (backing == nullptr) {
            throw_value_error("Unbacked enum {} cannot be converted to a string",
                              enum_case.cls().display_name());
        }
        add_value(*backing);
    }

    StringRef encode(const Value& scalar) const {
        return scalar.is_int() ? int_to_string(scalar.as_int()) : url_encode(*to_string(scalar), coding_);
    }

    std::string_view numeric_prefix_;
    std::string_view separator_;
    UrlCoding coding_;
    StringBuilder name_; // Of the value being added.
    StringBuilder out_;
};

StringRef http_build_query(const Value& data, std::string_view numeric_prefix, const String* separator,
                           int64_t encoding) {
    if (!data.is_array() && !data.is_object())
        throw_argument_type_error(1, "must be of type array, {} given", value_name(data));
    if (data.is_object() && is_enum_case(data.as_object()))
        throw_argument_type_error(1, "must not be an enum, {} given", value_name(data));
    const std::string between =
        separator ? std::string(*separator) : *runtime().settings.get("arg_separator.output");
    return QueryBuilder(numeric_prefix, between, encoding == kRfc3986 ? UrlCoding::Raw : UrlCoding::Form)
        .build(data);
}

constexpr Builtin kQueriesFunctions[] = {
    builtin<parse_str>("parse_str(string $string, &$result): void"),
    builtin<http_build_query>(
        "http_build_query($data, string $numeric_prefix = '', "
        "?string $arg_separator = null, int $encoding_type = PHP_QUERY_RFC1738): string"),
};

constexpr BuiltinConstant kQueriesConstants[] = {{"PHP_QUERY_RFC1738", kRfc1738},
                                                 {"PHP_QUERY_RFC3986", kRfc3986}};

} // namespace

void add_query_functions(Library& library) {
    library.add(kStringsArea, kQueriesFunctions);
    library.add(kQueriesConstants);
}

} // namespace calf
