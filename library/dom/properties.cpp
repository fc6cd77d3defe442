// The properties of every kind of DOMNode.
#include <algorithm>

#include "library/dom/lists.h"
#include "library/dom/objects.h"
#include "library/libxml/saving.h"
#include "runtime/classes/type_checks.h"
#include "runtime/model/upcalls.h"
#include "runtime/operations/conversions.h"
#include "runtime/operations/property_table.h"
#include "runtime/values/string_builder.h"

namespace calf::dom {
namespace {

template <xmlElementType... Types>
constexpr uint32_t kKinds = ((1U << Types) | ...);

constexpr uint32_t kEveryKind = ~0U;
constexpr uint32_t kElement = kKinds<XML_ELEMENT_NODE>;
constexpr uint32_t kAttribute = kKinds<XML_ATTRIBUTE_NODE>;
constexpr uint32_t kText = kKinds<XML_TEXT_NODE, XML_CDATA_SECTION_NODE>;
constexpr uint32_t kCharacterData = kText | kKinds<XML_COMMENT_NODE>;
constexpr uint32_t kInstruction = kKinds<XML_PI_NODE>;
constexpr uint32_t kDocument = kKinds<XML_DOCUMENT_NODE, XML_HTML_DOCUMENT_NODE>;
constexpr uint32_t kDoctype = kKinds<XML_DTD_NODE>;
constexpr uint32_t kEntity = kKinds<XML_ENTITY_DECL>;
constexpr uint32_t kParent = kElement | kDocument | kKinds<XML_DOCUMENT_FRAG_NODE>;
constexpr uint32_t kWithValue = kElement | kAttribute | kCharacterData | kInstruction;

bool is_among(uint32_t kinds, const xmlNode* node) {
    return (kinds >> node->type & 1) != 0;
}

Value node_name(xmlNode* node) {
    if (is_document(node)) return "#document";
    if (node->type == XML_CDATA_SECTION_NODE) return "#cdata-section";
    if (node->type == XML_DOCUMENT_FRAG_NODE) return "#document-fragment";
    return is_among(kCharacterData, node) ? fmt::format("#{}", view_of(node->name)) : qualified_name(node);
}

Value node_type(xmlNode* node) {
    return static_cast<int>(node->type == XML_DTD_NODE ? XML_DOCUMENT_TYPE_NODE : node->type);
}

Value node_value(xmlNode* node) {
    return is_among(kWithValue, node) ? Value(text_of(node)) : Value();
}

void set_node_value(xmlNode* node, const Value& value) {
    if (is_among(kWithValue, node)) set_text_with_references(node, *to_string(value));
}

Value content(xmlNode* node) {
    return text_of(node);
}

void set_content(xmlNode* node, const Value& value) {
    if (is_among(kWithValue | kKinds<XML_DOCUMENT_FRAG_NODE>, node)) set_text(node, *to_string(value));
}

Value own_name(xmlNode* node) {
    return view_of(node->name);
}

Value local_name(xmlNode* node) {
    return is_among(kElement | kAttribute, node) ? own_name(node) : Value();
}

Value namespace_uri(xmlNode* node) {
    return namespace_of(node) != nullptr ? string_or_null(node->ns->href) : Value();
}

Value prefix(xmlNode* node) {
    return namespace_of(node) != nullptr ? view_of(node->ns->prefix) : "";
}

void set_prefix(xmlNode* node, const Value& value) {
    const xmlNs* old = namespace_of(node);
    const xmlChar* wanted = null_if_empty(&value.as_string());
    xmlNode* element = is_element(node) ? node : node->parent;
    if (old == nullptr || element == nullptr || view_of(old->prefix) == view_of(wanted)) return;
    Document::of(node).prepare_change();
    xmlNs* space = lib().xmlSearchNs(node->doc, element, wanted);
    if (space == nullptr || view_of(space->href) != view_of(old->href))
        space = lib().xmlNewNs(element, old->href, wanted);
    if (space == nullptr) throw_fault(Fault::Namespace);
    node->ns = space;
}

Value base_uri(xmlNode* node) {
    return string_or_null(own_text(lib().xmlNodeGetBase(node->doc, node)).get());
}

Value owner_document(xmlNode* node) {
    return is_document(node) || Document::of(node).is_placeholder ? Value() : object_for(as_node(node->doc));
}

// The neighbours of an entity are declarations, for which there are no classes.
template <xmlNode* xmlNode::*Link>
Value sibling(xmlNode* node) {
    return node->type == XML_ENTITY_DECL ? Value() : object_for(node->*Link);
}

template <xmlNode* xmlNode::*Start, xmlNode* xmlNode::*Step>
Value nearest_element(xmlNode* node) {
    node = node->*Start;
    while (node != nullptr && !is_element(node)) {
        node = node->*Step;
    }
    return object_for(node);
}

Value count_child_elements(xmlNode* node) {
    int64_t count = 0;
    for (const xmlNode* child = node->children; child != nullptr; child = child->next) {
        count += is_element(child) ? 1 : 0;
    }
    return count;
}

Value whole_text(xmlNode* node) {
    while (is_text(node->prev)) {
        node = node->prev;
    }
    StringBuilder text;
    for (; is_text(node); node = node->next) {
        text << view_of(node->content);
    }
    return text.take();
}

Value character_count(xmlNode* node) {
    return std::max(lib().xmlUTF8Strlen(node->content), 0);
}

constexpr char kId[] = "id";
constexpr char kClass[] = "class";

template <const char* Name>
Value reflected_attribute(xmlNode* element) {
    xmlNode* attribute = find_attribute(element, Name, nullptr);
    return attribute != nullptr ? text_of(attribute) : String::empty();
}

template <const char* Name>
void set_reflected_attribute(xmlNode* element, const Value& value) {
    set_attribute(element, xml_text(Name), nullptr, value.as_string());
}

template <bool DocumentSettings::*Setting>
Value setting(xmlNode* document) {
    return Document::of(document).settings.*Setting;
}

template <bool DocumentSettings::*Setting>
void change_setting(xmlNode* document, const Value& value) {
    Document::of(document).settings.*Setting = value.is_true();
}

template <typename Kind, const xmlChar* Kind::*Field>
Value field(xmlNode* node) {
    return string_or_null(reinterpret_cast<Kind*>(node)->*Field);
}

template <const xmlChar* xmlDoc::*Field>
void set_document_field(xmlNode* node, const Value& value) {
    const xmlChar* text = lib().xmlStrdup(xml_text(*to_string(value)));
    lib().free_text(const_cast<xmlChar*>(std::exchange(node->doc->*Field, text)));
}

void set_encoding(xmlNode* document, const Value& value) {
    xmlCharEncodingHandler* handler =
        value.is_string() ? lib().xmlFindCharEncodingHandler(value.as_string().c_str()) : nullptr;
    if (handler == nullptr) throw_value_error("Invalid document encoding");
    lib().xmlCharEncCloseFunc(handler);
    set_document_field<&xmlDoc::encoding>(document, value);
}

Value is_standalone(xmlNode* document) {
    return document->doc->standalone > 0;
}

void set_standalone(xmlNode* document, const Value& value) {
    document->doc->standalone = value.is_true() ? 1 : 0;
}

template <const xmlChar* xmlDtd::*Field>
Value doctype_id(xmlNode* doctype) {
    return view_of(reinterpret_cast<xmlDtd*>(doctype)->*Field);
}

Value internal_subset(xmlNode* doctype) {
    std::string text;
    for (xmlNode* declaration = doctype->children; declaration != nullptr; declaration = declaration->next) {
        text += save_xml(declaration, 0).value_or("");
    }
    return text.empty() ? Value() : Value(text);
}

Value nothing(xmlNode* /*node*/) {
    return {};
}

constexpr TypeMask kNullableString = may_be::kString | may_be::kNull;

struct NodeProperty {
    std::string_view name;
    uint32_t kinds;
    Value (*read)(xmlNode* node);
    void (*write)(xmlNode* node, const Value& value) = nullptr;
    TypeMask type = may_be::kString; // Of what is written.
};

template <bool DocumentSettings::*Setting>
constexpr NodeProperty document_switch(std::string_view name) {
    return {name, kDocument, setting<Setting>, change_setting<Setting>, may_be::kBool};
}

template <const xmlChar* xmlDoc::*Field>
constexpr NodeProperty document_text(std::string_view name) {
    return {name, kDocument, field<xmlDoc, Field>, set_document_field<Field>, kNullableString};
}

// In the order of a dump.
constexpr NodeProperty kNodeProperties[] = {
    {"doctype", kDocument, [](xmlNode* node) { return object_for(as_node(node->doc->intSubset)); }},
    {"implementation", kDocument, [](xmlNode*) { return Value(instantiate_builtin("DOMImplementation")); }},
    {"documentElement", kDocument, nearest_element<&xmlNode::children, &xmlNode::next>},
    {"actualEncoding", kDocument, field<xmlDoc, &xmlDoc::encoding>},
    {"encoding", kDocument, field<xmlDoc, &xmlDoc::encoding>, set_encoding, kNullableString},
    {"xmlEncoding", kDocument, field<xmlDoc, &xmlDoc::encoding>},
    {"standalone", kDocument, is_standalone, set_standalone, may_be::kBool},
    {"xmlStandalone", kDocument, is_standalone, set_standalone, may_be::kBool},
    document_text<&xmlDoc::version>("version"),
    document_text<&xmlDoc::version>("xmlVersion"),
    document_switch<&DocumentSettings::is_strict>("strictErrorChecking"),
    document_text<&xmlDoc::URL>("documentURI"),
    {"config", kDocument, nothing},
    document_switch<&DocumentSettings::formats_output>("formatOutput"),
    document_switch<&DocumentSettings::validates_on_parse>("validateOnParse"),
    document_switch<&DocumentSettings::resolves_externals>("resolveExternals"),
    document_switch<&DocumentSettings::preserves_white_space>("preserveWhiteSpace"),
    document_switch<&DocumentSettings::recovers>("recover"),
    document_switch<&DocumentSettings::substitutes_entities>("substituteEntities"),
    {"tagName", kElement, node_name},
    {"className", kElement, reflected_attribute<kClass>, set_reflected_attribute<kClass>},
    {"id", kElement, reflected_attribute<kId>, set_reflected_attribute<kId>},
    {"name", kAttribute | kDoctype, own_name},
    {"specified", kAttribute, [](xmlNode*) { return Value(true); }},
    {"value", kAttribute, content, set_node_value},
    {"ownerElement", kAttribute, [](xmlNode* node) { return object_for(node->parent); }},
    {"schemaTypeInfo", kElement | kAttribute, nothing},
    {"wholeText", kText, whole_text},
    {"target", kInstruction, own_name},
    {"data", kCharacterData | kInstruction, content, set_content},
    {"length", kCharacterData, character_count},
    {"entities", kDoctype, make_entity_map},
    {"publicId", kDoctype, doctype_id<&xmlDtd::ExternalID>},
    {"systemId", kDoctype, doctype_id<&xmlDtd::SystemID>},
    {"internalSubset", kDoctype, internal_subset},
    {"publicId", kEntity, field<xmlEntity, &xmlEntity::ExternalID>},
    {"systemId", kEntity, field<xmlEntity, &xmlEntity::SystemID>},
    {"firstElementChild", kParent, nearest_element<&xmlNode::children, &xmlNode::next>},
    {"lastElementChild", kParent, nearest_element<&xmlNode::last, &xmlNode::prev>},
    {"childElementCount", kParent, count_child_elements},
    {"previousElementSibling", kElement | kCharacterData, nearest_element<&xmlNode::prev, &xmlNode::prev>},
    {"nextElementSibling", kElement | kCharacterData, nearest_element<&xmlNode::next, &xmlNode::next>},
    {"nodeName", kEveryKind, node_name},
    {"nodeValue", kEveryKind, node_value, set_node_value, kNullableString},
    {"nodeType", kEveryKind, node_type},
    {"parentNode", kEveryKind, [](xmlNode* node) { return object_for(node->parent); }},
    {"parentElement", kEveryKind,
     [](xmlNode* node) { return object_for(is_element(node->parent) ? node->parent : nullptr); }},
    {"childNodes", kEveryKind, make_child_list},
    {"firstChild", kEveryKind, [](xmlNode* node) { return object_for(first_child(node)); }},
    {"lastChild", kEveryKind,
     [](xmlNode* node) { return object_for(can_have_children(node) ? node->last : nullptr); }},
    {"previousSibling", kEveryKind, sibling<&xmlNode::prev>},
    {"nextSibling", kEveryKind, sibling<&xmlNode::next>},
    {"attributes", kEveryKind, make_attribute_map},
    {"isConnected", kEveryKind, [](xmlNode* node) { return Value(is_document(root_of(node))); }},
    {"ownerDocument", kEveryKind, owner_document},
    {"namespaceURI", kEveryKind, namespace_uri},
    {"prefix", kEveryKind, prefix, set_prefix},
    {"localName", kEveryKind, local_name},
    {"baseURI", kEveryKind, base_uri},
    {"textContent", kEveryKind, content, set_content},
};

const NodeProperty* find_property(const xmlNode* node, std::string_view name) {
    for (const NodeProperty& property : kNodeProperties) {
        if (property.name != name) continue;
        if (node != nullptr ? is_among(property.kinds, node) : property.kinds == kEveryKind) return &property;
    }
    return nullptr;
}

Value coerced(Value value, const NodeProperty& property, const Object& object) {
    if ((mask_of(value.type()) & property.type) != 0) return value;
    const Frame* writer = user_frame();
    if (coerce_scalar(value, property.type, writer != nullptr && writer->function->declaration.strict_types))
        return value;
    throw_type_error("Cannot assign {} to property {}::${} of type {}", value_name(value),
                     property.kinds == kEveryKind ? "DOMNode" : object.cls().display_name(), property.name,
                     TypeDeclaration{.mask = property.type}.to_string());
}

} // namespace

bool NodeState::keeps_property(const String& name) const {
    return find_property(node_, name) != nullptr;
}

Value NodeState::read_kept_property(const String& name) {
    const NodeRef node = node_;
    if (node == nullptr) throw_fault(Fault::InvalidState);
    return find_property(node, name)->read(node);
}

void NodeState::write_kept_property(const String& name, const Value& value) {
    const NodeRef node = node_;
    if (node == nullptr) throw_fault(Fault::InvalidState);
    const NodeProperty& property = *find_property(node, name);
    if (property.write == nullptr) refuse_property("modify readonly property", object(), name);
    property.write(node, coerced(value.deref(), property, object()));
}

void NodeState::unset_kept_property(const String& name) {
    refuse_property("unset", object(), name);
}

ArrayRef NodeState::debug_properties() {
    const NodeRef node = node_;
    ArrayRef shown = mangled_properties(object())->copy();
    for (const NodeProperty& property : kNodeProperties) {
        if (node != nullptr && is_among(property.kinds, node))
            shown->set(property.name, as_dumped(property.read(node)));
    }
    return shown;
}

} // namespace calf::dom
