#include "library/dom/objects.h"

namespace calf {
namespace dom {
namespace {

Value import_simplexml(Object& object) {
    xmlNode* node = node_in(object);
    if (node == nullptr || (!is_element(node) && !is_attribute(node)))
        throw_argument_type_error(1, "is not a valid node type");
    return object_for(node);
}

constexpr Builtin kFunctions[] = {
    builtin<import_simplexml>("dom_import_simplexml(object $node): DOMAttr|DOMElement"),
};

constexpr BuiltinConstant kConstants[] = {
    {"XML_ELEMENT_NODE", int64_t{1}},
    {"XML_ATTRIBUTE_NODE", int64_t{2}},
    {"XML_TEXT_NODE", int64_t{3}},
    {"XML_CDATA_SECTION_NODE", int64_t{4}},
    {"XML_ENTITY_REF_NODE", int64_t{5}},
    {"XML_ENTITY_NODE", int64_t{6}},
    {"XML_PI_NODE", int64_t{7}},
    {"XML_COMMENT_NODE", int64_t{8}},
    {"XML_DOCUMENT_NODE", int64_t{9}},
    {"XML_DOCUMENT_TYPE_NODE", int64_t{10}},
    {"XML_DOCUMENT_FRAG_NODE", int64_t{11}},
    {"XML_NOTATION_NODE", int64_t{12}},
    {"XML_HTML_DOCUMENT_NODE", int64_t{13}},
    {"XML_DTD_NODE", int64_t{14}},
    {"XML_ELEMENT_DECL_NODE", int64_t{15}},
    {"XML_ATTRIBUTE_DECL_NODE", int64_t{16}},
    {"XML_ENTITY_DECL_NODE", int64_t{17}},
    {"XML_NAMESPACE_DECL_NODE", int64_t{18}},
    {"XML_LOCAL_NAMESPACE", int64_t{18}},
    {"XML_ATTRIBUTE_CDATA", int64_t{1}},
    {"XML_ATTRIBUTE_ID", int64_t{2}},
    {"XML_ATTRIBUTE_IDREF", int64_t{3}},
    {"XML_ATTRIBUTE_IDREFS", int64_t{4}},
    {"XML_ATTRIBUTE_ENTITY", int64_t{6}},
    {"XML_ATTRIBUTE_NMTOKEN", int64_t{7}},
    {"XML_ATTRIBUTE_NMTOKENS", int64_t{8}},
    {"XML_ATTRIBUTE_ENUMERATION", int64_t{9}},
    {"XML_ATTRIBUTE_NOTATION", int64_t{10}},
    {"DOM_INDEX_SIZE_ERR", int64_t{1}},
    {"DOMSTRING_SIZE_ERR", int64_t{2}},
    {"DOM_HIERARCHY_REQUEST_ERR", int64_t{3}},
    {"DOM_WRONG_DOCUMENT_ERR", int64_t{4}},
    {"DOM_INVALID_CHARACTER_ERR", int64_t{5}},
    {"DOM_NO_DATA_ALLOWED_ERR", int64_t{6}},
    {"DOM_NO_MODIFICATION_ALLOWED_ERR", int64_t{7}},
    {"DOM_NOT_FOUND_ERR", int64_t{8}},
    {"DOM_NOT_SUPPORTED_ERR", int64_t{9}},
    {"DOM_INUSE_ATTRIBUTE_ERR", int64_t{10}},
    {"DOM_INVALID_STATE_ERR", int64_t{11}},
    {"DOM_SYNTAX_ERR", int64_t{12}},
    {"DOM_INVALID_MODIFICATION_ERR", int64_t{13}},
    {"DOM_NAMESPACE_ERR", int64_t{14}},
    {"DOM_INVALID_ACCESS_ERR", int64_t{15}},
    {"DOM_VALIDATION_ERR", int64_t{16}},
};

} // namespace
} // namespace dom

void add_dom_builtins(Library& library) {
    library.add("XML", dom::kFunctions);
    library.add(dom::kConstants);
    dom::add_node_class(library);
    dom::add_document_classes(library);
    dom::add_element_classes(library);
    dom::add_text_classes(library);
    dom::add_list_classes(library);
    dom::add_xpath_class(library);
}

} // namespace calf
