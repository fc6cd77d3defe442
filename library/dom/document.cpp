// DOMDocument.
#include "library/dom/lists.h"
#include "library/dom/mutation.h"
#include "library/dom/validation.h"
#include "library/libxml/parsing.h"
#include "library/libxml/saving.h"
#include "runtime/classes/class_table.h"

namespace calf::dom {
namespace {

void construct_document(This self, const String& version, const String& encoding) {
    const NodeRef document = Document::adopt(lib().xmlNewDoc(xml_text(version)));
    document->doc->encoding = lib().xmlStrdup(null_if_empty(&encoding));
    self.object.native<NodeState>().bind(document);
}

template <NodeRef (*Make)(xmlDoc*, const String&)>
Value create(Self document, const String& text) {
    return object_for(Make(document->doc, text));
}

Value create_instruction(Self document, const String& name, const String& text) {
    return object_for(make_instruction(document->doc, name, text));
}

Value create_fragment(Self document) {
    return object_for(lib().xmlNewDocFragment(document->doc));
}

Value create_element(Self document, const String& name, const String& value) {
    if (!is_valid_name(name)) return refuse(document, Fault::InvalidCharacter);
    const NodeRef element = lib().xmlNewDocNode(document->doc, nullptr, xml_text(name), nullptr);
    if (!value.is_empty()) set_text_with_references(element, value);
    return object_for(element);
}

Value create_element_ns(Self document, const String* uri, const String& name, const String& value) {
    const NodeRef element = make_element(document->doc, name, null_if_empty(uri));
    if (element == nullptr) return false;
    if (!value.is_empty()) set_text_with_references(element, value);
    return object_for(element);
}

Value create_attribute(Self document, const String& name) {
    if (!is_valid_name(name)) return refuse(document, Fault::InvalidCharacter);
    return object_for(make_attribute(document->doc, xml_text(name)));
}

// Its namespace is declared on the root element.
Value create_attribute_ns(Self document, const String* given_uri, const String& name) {
    xmlNode* root = lib().xmlDocGetRootElement(document->doc);
    if (root == nullptr) {
        function_warning("Document Missing Root Element");
        return false;
    }
    const xmlChar* uri = null_if_empty(given_uri);
    const std::optional<QualifiedName> parts = QualifiedName::parse(name, uri);
    if (!parts) return refuse(document, Fault::Namespace);
    if (uri == nullptr || view_of(uri) == kXmlnsUri) return create_attribute(document, name);
    xmlNs* space = Document::of(root).loose_namespace(*prefixed_namespace(root, uri, parts->prefix));
    return object_for(make_attribute(document->doc, xml_text(parts->local), space));
}

Value element_by_id(Self document, const String& id) {
    Document::of(document).index_ids();
    const xmlAttr* attribute = lib().xmlGetID(document->doc, xml_text(id));
    // The parser also enters the elements inside entities.
    const bool is_in_tree =
        attribute != nullptr && attribute->parent != nullptr && !belongs_to_dtd(attribute->parent);
    return is_in_tree ? object_for(attribute->parent) : Value();
}

Value import_node(Self document, NodeRef node, bool is_deep) {
    if (is_document(node) || node->type == XML_DTD_NODE || node->type == XML_ENTITY_DECL) {
        function_warning("Cannot import: Node Type Not Supported");
        return false;
    }
    return node->doc == document->doc ? object_for(node)
                                      : object_for(copy_node(node, document->doc, is_deep));
}

Value adopt_node(Self document, NodeRef node) {
    if (is_document(node) || node->type == XML_DTD_NODE || node->type == XML_ENTITY_DECL)
        return refuse(document, Fault::NotSupported);
    move_to_document(node, Document::of(document));
    settle_namespaces(node);
    return object_for(node);
}

bool register_node_class(Self document, const String& base_name, const String* derived_name) {
    const Class* base = load_class(base_name);
    if (base == nullptr || !base->is_subtype_of(builtin_class("DOMNode")))
        throw_argument_type_error(1, "must be a class name derived from DOMNode, {} given", base_name);
    const Class* derived = derived_name != nullptr ? load_class(*derived_name) : base;
    if (derived == nullptr)
        throw_argument_type_error(2, "must be a valid class name or null, {} given", *derived_name);
    if (!derived->is_subtype_of(*base)) {
        throw_error("{} must be a class name derived from {} or null, {} given", describe_argument(2),
                    base->display_name(), derived->display_name());
    }
    if (derived->modifiers.is_abstract) throw_argument_value_error(2, "must not be an abstract class");
    Document::of(document).settings.node_classes[base] = derived;
    return true;
}

int options_of(const DocumentSettings& settings) {
    return (settings.validates_on_parse ? XML_PARSE_DTDVALID : 0) |
           (settings.resolves_externals ? XML_PARSE_DTDATTR : 0) |
           (settings.substitutes_entities ? XML_PARSE_NOENT : 0) |
           (settings.preserves_white_space ? 0 : XML_PARSE_NOBLANKS) |
           (settings.recovers ? XML_PARSE_RECOVER : 0);
}

// The nodes of the old text stay with their own document.
template <Markup Kind, Source From>
bool load(This self, const String& argument, int64_t given_options) {
    check_source(From, argument);
    const xmlNode* old = node_in(self.object);
    const DocumentSettings settings = old != nullptr ? Document::of(old).settings : DocumentSettings();
    const SessionOptions options{.parser_options = parser_options(given_options, 2) |
                                                   (Kind == Markup::Xml ? options_of(settings) : 0)};
    const NodeRef document = From == Source::File ? parse_file(argument, Kind, options)
                                                  : parse_document(argument, nullptr, Kind, options);
    if (document == nullptr) return false;
    Document::of(document).settings = settings;
    self.object.native<NodeState>().bind(document);
    return true;
}

template <Markup Kind>
Value save_text(Self document, NodeRef part, int64_t options) {
    if (part != nullptr && part->doc != document->doc) return refuse(document, Fault::WrongDocument);
    xmlNode* node = part != nullptr ? part : NodeRef(document);
    const bool is_formatted = Document::of(document).settings.formats_output;
    const int flags = static_cast<int>(options & (XML_SAVE_NO_EMPTY | XML_SAVE_NO_DECL));
    const std::optional<std::string> text =
        Kind == Markup::Html ? save_html(node, is_formatted)
                             : save_xml(node, flags | (is_formatted ? XML_SAVE_FORMAT : 0));
    return text ? Value(*text) : Value(false);
}

template <Markup Kind>
Value save_file(Self document, const String& url, int64_t options) {
    check_source(Source::File, url);
    const Value text = save_text<Kind>(std::move(document), nullptr, options);
    return text.is_string() && write_file(url, text.as_string()) ? Value(text.as_string().size())
                                                                 : Value(false);
}

Value save_html_text(Self document, NodeRef part) {
    return save_text<Markup::Html>(std::move(document), std::move(part), 0);
}

Value save_html_file(Self document, const String& url) {
    return save_file<Markup::Html>(std::move(document), url, 0);
}

template <Source From>
bool schema_validate(Self document, const String& schema, int64_t flags) {
    return validate_with_schema(document, From, schema, flags);
}

template <Source From>
bool relax_ng_validate(Self document, const String& schema) {
    return validate_with_relax_ng(document, From, schema);
}

constexpr Builtin kDocumentMethods[] = {
    builtin<construct_document>(R"(__construct(string $version = "1.0", string $encoding = ""))"),
    builtin<create_attribute>("createAttribute(string $localName)"),
    builtin<create_attribute_ns>("createAttributeNS(?string $namespace, string $qualifiedName)"),
    builtin<create<make_cdata>>("createCDATASection(string $data)"),
    builtin<create<make_comment>>("tentative createComment(string $data): DOMComment"),
    builtin<create_fragment>("tentative createDocumentFragment(): DOMDocumentFragment"),
    builtin<create_element>(R"(createElement(string $localName, string $value = ""))"),
    builtin<create_element_ns>(
        R"(createElementNS(?string $namespace, string $qualifiedName, string $value = ""))"),
    builtin<create<make_reference>>("createEntityReference(string $name)"),
    builtin<create_instruction>(R"(createProcessingInstruction(string $target, string $data = ""))"),
    builtin<create<make_text_node>>("tentative createTextNode(string $data): DOMText"),
    builtin<element_by_id>("tentative getElementById(string $elementId): ?DOMElement"),
    builtin<elements_by_name>("tentative getElementsByTagName(string $qualifiedName): DOMNodeList"),
    builtin<elements_by_namespace>(
        "tentative getElementsByTagNameNS(?string $namespace, string $localName): DOMNodeList"),
    builtin<import_node>("importNode(DOMNode $node, bool $deep = false)"),
    builtin<load<Markup::Xml, Source::File>>("tentative load(string $filename, int $options = 0): bool"),
    builtin<load<Markup::Xml, Source::Text>>("tentative loadXML(string $source, int $options = 0): bool"),
    builtin<normalize>("tentative normalizeDocument(): void"),
    builtin<register_node_class>(
        "tentative registerNodeClass(string $baseClass, ?string $extendedClass): true"),
    builtin<save_file<Markup::Xml>>("tentative save(string $filename, int $options = 0): int|false"),
    builtin<load<Markup::Html, Source::Text>>("tentative loadHTML(string $source, int $options = 0): bool"),
    builtin<load<Markup::Html, Source::File>>(
        "tentative loadHTMLFile(string $filename, int $options = 0): bool"),
    builtin<save_html_text>("tentative saveHTML(?DOMNode $node = null): string|false"),
    builtin<save_html_file>("tentative saveHTMLFile(string $filename): int|false"),
    builtin<save_text<Markup::Xml>>(
        "tentative saveXML(?DOMNode $node = null, int $options = 0): string|false"),
    builtin<schema_validate<Source::File>>(
        "tentative schemaValidate(string $filename, int $flags = 0): bool"),
    builtin<schema_validate<Source::Text>>(
        "tentative schemaValidateSource(string $source, int $flags = 0): bool"),
    builtin<relax_ng_validate<Source::File>>("tentative relaxNGValidate(string $filename): bool"),
    builtin<relax_ng_validate<Source::Text>>("tentative relaxNGValidateSource(string $source): bool"),
    builtin<validate_with_doctype>("tentative validate(): bool"),
    builtin<process_includes>("tentative xinclude(int $options = 0): int|false"),
    builtin<adopt_node>("tentative adoptNode(DOMNode $node): DOMNode|false"),
    CALF_DOM_PARENT_METHODS,
};

constexpr BuiltinClass kDocumentClasses[] = {
    {.header = "class DOMDocument extends DOMNode implements DOMParentNode", .methods = kDocumentMethods},
};

} // namespace

void add_document_classes(Library& library) {
    library.add(kDocumentClasses);
}

} // namespace calf::dom
