// The xml_*() functions.
#include <algorithm>

#include "library/xml/parser.h"
#include "runtime/binding/library.h"
#include "runtime/calls/callbacks.h"
#include "runtime/model/class.h"
#include "runtime/model/upcalls.h"
#include "runtime/operations/conversions.h"
#include "runtime/values/ascii.h"

namespace calf {
namespace xml {
namespace {

enum Option : int64_t { kCaseFolding = 1, kTargetEncoding, kSkipTagStart, kSkipWhite, kParseHuge };

Parser& parser_of(Object& object) {
    return object.native<Parser>();
}

// Empty if the parser does not know it.
std::string_view find_encoding(std::string_view name) {
    for (const std::string_view known : {"UTF-8", "ISO-8859-1", "US-ASCII"}) {
        if (equals_ignoring_case(name, known)) return known;
    }
    return "";
}

ObjectRef make_parser(const String* encoding, std::optional<char> separator) {
    ObjectRef made = instantiate_builtin("XMLParser");
    if (encoding != nullptr && !encoding->is_empty()) {
        if (find_encoding(*encoding).empty())
            throw_argument_value_error(1, "is not a supported source encoding");
        parser_of(*made).target_encoding = find_encoding(*encoding);
    }
    parser_of(*made).open(separator);
    return made;
}

ObjectRef create(const String* encoding) {
    return make_parser(encoding, std::nullopt);
}

ObjectRef create_with_namespaces(const String* encoding, const String& separator) {
    return make_parser(encoding, separator.c_str()[0]);
}

bool set_object(Object& parser, Object& object) {
    parser_of(parser).handler_object = object;
    return true;
}

// A string that is no function names a method of the object from xml_set_object().
std::optional<Callable> handler_argument(const Parser& parser, const Value& given, uint32_t number) {
    if (given.is_null()) return std::nullopt;
    if (std::optional<Callable> callback = resolve_callable(given)) return callback;
    if (!given.is_string()) throw_argument_type_error(number, "must be of type callable|string|null");
    deprecated("{}(): Passing non-callable strings is deprecated since 8.4", running_function_name());
    if (given.as_string().is_empty()) return std::nullopt;
    if (!parser.handler_object.is_object())
        throw_argument_value_error(number,
                                   "an object must be set via xml_set_object() to be able to lookup method");
    Object& object = parser.handler_object.as_object();
    const Function* method = object.cls().find_method(given.as_string());
    if (method == nullptr)
        throw_argument_value_error(number, "method {}::{}() does not exist", object.cls().display_name(),
                                   given.as_string());
    return bound_method(object, lowercase(given.as_string()));
}

template <Event Which>
bool set_handler(Object& parser, const Value& handler) {
    parser_of(parser).handler(Which) = handler_argument(parser_of(parser), handler, 2);
    return true;
}

bool set_element_handlers(Object& parser, const Value& start, const Value& end) {
    set_handler<Event::StartElement>(parser, start);
    parser_of(parser).handler(Event::EndElement) = handler_argument(parser_of(parser), end, 3);
    return true;
}

int64_t parse(Object& parser, const String& text, bool is_final) {
    return parser_of(parser).parse(text, is_final, nullptr) ? 1 : 0;
}

int64_t parse_into_struct(Object& parser, const String& text, Reference& values, Reference* index) {
    Structure structure;
    const bool is_parsed = parser_of(parser).parse(text, true, &structure);
    values.assign(std::move(structure.values));
    if (index != nullptr) index->assign(std::move(structure.index));
    return is_parsed ? 1 : 0;
}

int64_t error_code(Object& parser) {
    return parser_of(parser).context().errNo;
}

// PHP's words for libxml2's codes.
constexpr std::pair<int, std::string_view> kErrorTexts[] = {
    {0, "No error"},
    {1, "No memory"},
    {2, "Invalid document start"},
    {3, "Empty document"},
    {4, "Not well-formed (invalid token)"},
    {5, "Invalid document end"},
    {6, "Invalid hexadecimal character reference"},
    {7, "Invalid decimal character reference"},
    {8, "Invalid character reference"},
    {9, "Invalid character"},
    {23, "EntityRef: expecting ';'"},
    {26, "Undeclared entity error"},
    {27, "Undeclared entity warning"},
    {28, "Unparsed Entity"},
    {31, "Unknown encoding"},
    {32, "Unsupported encoding"},
    {33, "String not started expecting ' or \""},
    {34, "String not closed expecting \" or '"},
    {35, "Namespace declaration error"},
    {38, "< in attribute"},
    {39, "Attribute not started"},
    {40, "Attribute not finished"},
    {41, "Attribute without value"},
    {42, "Attribute redefined"},
    {45, "Comment not finished"},
    {46, "Processing Instruction not started"},
    {47, "Processing Instruction not finished"},
    {56, "XML declaration not started"},
    {57, "XML declaration not finished"},
    {61, "DOCTYPE not finished"},
    {62, "Sequence ']]>' not allowed in content"},
    {63, "CDATA not finished"},
    {64, "Reserved XML Name"},
    {65, "Space required"},
    {68, "XML_ERR_NAME_REQUIRED"},
    {72, "< required"},
    {73, "> required"},
    {74, "</ required"},
    {75, "= required"},
    {76, "Mismatched tag"},
    {77, "Tag not finished"},
    {78, "standalone accepts only 'yes' or 'no'"},
    {79, "Invalid XML encoding name"},
    {80, "Comment must not contain '--' (double-hyphen)"},
    {81, "Invalid encoding"},
    {85, "chunk is not well balanced"},
    {86, "extra content at the end of well balanced chunk"},
    {89, "Detected an entity reference loop"},
    {96, "Version in XML Declaration missing"},
};

std::string_view error_text(int64_t code) {
    const auto* found = std::ranges::find(kErrorTexts, code, &std::pair<int, std::string_view>::first);
    return found != std::end(kErrorTexts) ? found->second : "Unknown";
}

int64_t line_number(Object& parser) {
    return parser_of(parser).context().input->line;
}

int64_t column_number(Object& parser) {
    return parser_of(parser).context().input->col;
}

int64_t byte_index(Object& parser) {
    const xmlParserInput& input = *parser_of(parser).context().input;
    return static_cast<int64_t>(input.consumed) + (input.cur - input.base);
}

bool free_parser(Object& parser) {
    if (!parser_of(parser).is_parsing()) return true;
    function_warning("Parser cannot be freed while it is parsing");
    return false;
}

bool set_option(Object& object, int64_t option, const Value& value) {
    Parser& parser = parser_of(object);
    if (option == kCaseFolding) {
        parser.folds_case = to_bool(value);
    } else if (option == kSkipWhite) {
        parser.skips_white_space = to_bool(value);
    } else if (option == kParseHuge) {
        parser.allows_huge_texts = to_bool(value);
    } else if (option == kSkipTagStart) {
        const int64_t size = to_int(value);
        if (size < 0 || size > INT_MAX) {
            warning("{} must be between 0 and {} for option XML_OPTION_SKIP_TAGSTART", describe_argument(3),
                    INT_MAX);
            return false;
        }
        parser.skipped_prefix = size;
    } else if (option == kTargetEncoding) {
        const std::string_view encoding = find_encoding(*to_string(value));
        if (encoding.empty()) throw_argument_value_error(3, "is not a supported target encoding");
        parser.target_encoding = encoding;
    } else {
        throw_argument_value_error(2, "must be a XML_OPTION_* constant");
    }
    return true;
}

Value get_option(Object& object, int64_t option) {
    const Parser& parser = parser_of(object);
    if (option < kCaseFolding || option > kParseHuge)
        throw_argument_value_error(2, "must be a XML_OPTION_* constant");
    const Value values[] = {parser.folds_case, parser.target_encoding, parser.skipped_prefix,
                            parser.skips_white_space, parser.allows_huge_texts};
    return values[option - kCaseFolding];
}

#define HANDLER "_handler(XMLParser $parser, $handler): true"

constexpr Builtin kFunctions[] = {
    builtin<create>("xml_parser_create(?string $encoding = null): XMLParser"),
    builtin<create_with_namespaces>(
        "xml_parser_create_ns(?string $encoding = null, string $separator = ':'): XMLParser"),
    builtin<set_object>("xml_set_object(XMLParser $parser, object $object): true #[Deprecated(since: '8.4', "
                        "message: 'provide a proper method callable to xml_set_*_handler() functions')]"),
    builtin<set_element_handlers>(
        "xml_set_element_handler(XMLParser $parser, $start_handler, $end_handler): true"),
    builtin<set_handler<Event::Text>>("xml_set_character_data" HANDLER),
    builtin<set_handler<Event::Instruction>>("xml_set_processing_instruction" HANDLER),
    builtin<set_handler<Event::Default>>("xml_set_default" HANDLER),
    builtin<set_handler<Event::UnparsedEntity>>("xml_set_unparsed_entity_decl" HANDLER),
    builtin<set_handler<Event::Notation>>("xml_set_notation_decl" HANDLER),
    builtin<set_handler<Event::ExternalEntity>>("xml_set_external_entity_ref" HANDLER),
    builtin<set_handler<Event::StartNamespace>>("xml_set_start_namespace_decl" HANDLER),
    builtin<set_handler<Event::EndNamespace>>("xml_set_end_namespace_decl" HANDLER),
    builtin<parse>("xml_parse(XMLParser $parser, string $data, bool $is_final = false): int"),
    builtin<parse_into_struct>(
        "xml_parse_into_struct(XMLParser $parser, string $data, &$values, &$index = null): int|false"),
    builtin<error_code>("xml_get_error_code(XMLParser $parser): int"),
    builtin<error_text>("xml_error_string(int $error_code): ?string"),
    builtin<line_number>("xml_get_current_line_number(XMLParser $parser): int"),
    builtin<column_number>("xml_get_current_column_number(XMLParser $parser): int"),
    builtin<byte_index>("xml_get_current_byte_index(XMLParser $parser): int"),
    builtin<free_parser>("xml_parser_free(XMLParser $parser): bool #[Deprecated(since: '8.5', "
                         "message: 'as it has no effect since PHP 8.0')]"),
    builtin<set_option>("xml_parser_set_option(XMLParser $parser, int $option, $value): bool"),
    builtin<get_option>("xml_parser_get_option(XMLParser $parser, int $option): string|int|bool"),
};

#undef HANDLER

constexpr BuiltinClass kClasses[] = {{
    .header = "final class XMLParser",
    .native = &kLayoutOf<Parser>,
    .flags = BuiltinClass::kForbidsDynamicProperties | BuiltinClass::kNotSerializable,
    .refusal_of_new =
        "Cannot directly construct XMLParser, use xml_parser_create() or xml_parser_create_ns() instead",
}};

constexpr BuiltinConstant kConstants[] = {
    {"XML_ERROR_NONE", int64_t{0}},
    {"XML_ERROR_NO_MEMORY", int64_t{1}},
    {"XML_ERROR_SYNTAX", int64_t{2}},
    {"XML_ERROR_NO_ELEMENTS", int64_t{3}},
    {"XML_ERROR_INVALID_TOKEN", int64_t{4}},
    {"XML_ERROR_UNCLOSED_TOKEN", int64_t{5}},
    {"XML_ERROR_PARTIAL_CHAR", int64_t{6}},
    {"XML_ERROR_TAG_MISMATCH", int64_t{7}},
    {"XML_ERROR_DUPLICATE_ATTRIBUTE", int64_t{8}},
    {"XML_ERROR_JUNK_AFTER_DOC_ELEMENT", int64_t{9}},
    {"XML_ERROR_PARAM_ENTITY_REF", int64_t{10}},
    {"XML_ERROR_UNDEFINED_ENTITY", int64_t{11}},
    {"XML_ERROR_RECURSIVE_ENTITY_REF", int64_t{12}},
    {"XML_ERROR_ASYNC_ENTITY", int64_t{13}},
    {"XML_ERROR_BAD_CHAR_REF", int64_t{14}},
    {"XML_ERROR_BINARY_ENTITY_REF", int64_t{15}},
    {"XML_ERROR_ATTRIBUTE_EXTERNAL_ENTITY_REF", int64_t{16}},
    {"XML_ERROR_MISPLACED_XML_PI", int64_t{17}},
    {"XML_ERROR_UNKNOWN_ENCODING", int64_t{18}},
    {"XML_ERROR_INCORRECT_ENCODING", int64_t{19}},
    {"XML_ERROR_UNCLOSED_CDATA_SECTION", int64_t{20}},
    {"XML_ERROR_EXTERNAL_ENTITY_HANDLING", int64_t{21}},
    {"XML_OPTION_CASE_FOLDING", int64_t{kCaseFolding}},
    {"XML_OPTION_TARGET_ENCODING", int64_t{kTargetEncoding}},
    {"XML_OPTION_SKIP_TAGSTART", int64_t{kSkipTagStart}},
    {"XML_OPTION_SKIP_WHITE", int64_t{kSkipWhite}},
    {"XML_OPTION_PARSE_HUGE", int64_t{kParseHuge}},
    {"XML_SAX_IMPL", std::string_view("libxml")},
};

} // namespace
} // namespace xml

void add_xml_builtins(Library& library) {
    library.add("XML", xml::kFunctions);
    library.add(xml::kClasses);
    library.add(xml::kConstants);
}

} // namespace calf
