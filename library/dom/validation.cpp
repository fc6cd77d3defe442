#include "library/dom/validation.h"

#include "library/libxml/parsing.h"

namespace calf::dom {
namespace {

constexpr SessionOptions kFollowingLinks = {.follows_links = true};

// Validation may add attributes, and index IDs.
template <typename Validate>
bool validate_locked(xmlNode* node, Validate validate) {
    Document& document = Document::of(node);
    check_depth(node);
    document.prepare_change();
    return Session::run(kFollowingLinks, [&] {
        const Document::Lock lock(document);
        const bool is_valid = validate(document.tree());
        document.forget_ids();
        return is_valid;
    });
}

bool is_include(const xmlNode* node) {
    return is_element(node) && node->ns != nullptr && view_of(node->name) == "include" &&
           view_of(node->ns->href).ends_with("/XInclude");
}

// libxml2 frees each xi:include, so it gets copies that no script holds.
void replace_includes_by_copies(xmlNode* document) {
    for (xmlNode* node = document; node != nullptr;) {
        if (!is_include(node)) {
            node = next_in_order(node, document);
            continue;
        }
        const NodeRef copy = copy_node(node, node->doc, true);
        insert(node->parent, copy, node);
        detach(node);
        node = next_after_subtree(copy, document);
    }
}

} // namespace

void check_source(Source source, const String& argument) {
    if (argument.is_empty()) throw_argument_value_error(1, "must not be empty");
    if (source == Source::File && argument.view().find('\0') != std::string_view::npos)
        throw_argument_value_error(1, "must not contain any null bytes");
    size_argument(argument, 1);
}

bool validate_with_schema(xmlNode* document, Source source, const String& text, int64_t flags) {
    check_source(source, text);
    const Owned<xmlSchemaParserCtxt> parser(
        source == Source::File ? lib().xmlSchemaNewParserCtxt(text.c_str())
                               : lib().xmlSchemaNewMemParserCtxt(text.data(), size_argument(text, 1)),
        lib().xmlSchemaFreeParserCtxt);
    const Owned<xmlSchema> schema = Session::run(kFollowingLinks, [&] {
        return Owned<xmlSchema>(lib().xmlSchemaParse(parser.get()), lib().xmlSchemaFree);
    });
    if (!schema) {
        function_warning("Invalid Schema");
        return false;
    }
    const Owned<xmlSchemaValidCtxt> validator(lib().xmlSchemaNewValidCtxt(schema.get()),
                                              lib().xmlSchemaFreeValidCtxt);
    lib().xmlSchemaSetValidOptions(validator.get(), static_cast<int>(flags & XML_SCHEMA_VAL_VC_I_CREATE));
    return validate_locked(
        document, [&](xmlDoc* tree) { return lib().xmlSchemaValidateDoc(validator.get(), tree) == 0; });
}

bool validate_with_relax_ng(xmlNode* document, Source source, const String& text) {
    check_source(source, text);
    const Owned<xmlRelaxNGParserCtxt> parser(
        source == Source::File ? lib().xmlRelaxNGNewParserCtxt(text.c_str())
                               : lib().xmlRelaxNGNewMemParserCtxt(text.data(), size_argument(text, 1)),
        lib().xmlRelaxNGFreeParserCtxt);
    const Owned<xmlRelaxNG> schema = Session::run(kFollowingLinks, [&] {
        return Owned<xmlRelaxNG>(lib().xmlRelaxNGParse(parser.get()), lib().xmlRelaxNGFree);
    });
    if (!schema) {
        function_warning("Invalid RelaxNG");
        return false;
    }
    const Owned<xmlRelaxNGValidCtxt> validator(lib().xmlRelaxNGNewValidCtxt(schema.get()),
                                               lib().xmlRelaxNGFreeValidCtxt);
    return validate_locked(
        document, [&](xmlDoc* tree) { return lib().xmlRelaxNGValidateDoc(validator.get(), tree) == 0; });
}

bool validate_with_doctype(Self document) {
    const Owned<xmlValidCtxt> validator(lib().xmlNewValidCtxt(), lib().xmlFreeValidCtxt);
    return validate_locked(
        document, [&](xmlDoc* tree) { return lib().xmlValidateDocument(validator.get(), tree) == 1; });
}

Value process_includes(Self node, int64_t options) {
    const int flags = parser_options(options, 1) | XML_PARSE_NOXINCNODE | XML_PARSE_NODICT | XML_PARSE_NONET;
    replace_includes_by_copies(node);
    Document& document = Document::of(node);
    document.prepare_change();
    document.index_ids();
    const int count = Session::run(kFollowingLinks, [&] {
        int included = 0;
        {
            const Document::Lock lock(document);
            included =
                lib().xmlXIncludeProcessFlags(document.tree(), flags & ~(XML_PARSE_COMPACT | XML_PARSE_HUGE));
        }
        document.prepare_change();
        return included;
    });
    return count != 0 ? Value(count) : Value(false);
}

} // namespace calf::dom
