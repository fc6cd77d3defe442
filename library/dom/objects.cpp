#include "library/dom/objects.h"

#include <algorithm>

#include "runtime/classes/class_table.h"
#include "runtime/classes/instances.h"
#include "runtime/operations/property_table.h"

namespace calf::dom {
namespace {

std::string_view class_name_for(const xmlNode* node) {
    switch (node->type) {
    case XML_ELEMENT_NODE:
        return "DOMElement";
    case XML_ATTRIBUTE_NODE:
        return "DOMAttr";
    case XML_TEXT_NODE:
        return "DOMText";
    case XML_CDATA_SECTION_NODE:
        return "DOMCdataSection";
    case XML_COMMENT_NODE:
        return "DOMComment";
    case XML_PI_NODE:
        return "DOMProcessingInstruction";
    case XML_ENTITY_REF_NODE:
        return "DOMEntityReference";
    case XML_ENTITY_DECL:
        return "DOMEntity";
    case XML_DTD_NODE:
        return "DOMDocumentType";
    case XML_DOCUMENT_FRAG_NODE:
        return "DOMDocumentFragment";
    case XML_DOCUMENT_NODE:
    case XML_HTML_DOCUMENT_NODE:
        return "DOMDocument";
    default:
        throw_error("Unsupported node type: {}", static_cast<int>(node->type));
    }
}

std::string_view message_of(Fault fault) {
    switch (fault) {
    case Fault::IndexSize:
        return "Index Size Error";
    case Fault::Hierarchy:
        return "Hierarchy Request Error";
    case Fault::WrongDocument:
        return "Wrong Document Error";
    case Fault::InvalidCharacter:
        return "Invalid Character Error";
    case Fault::NoModification:
        return "No Modification Allowed Error";
    case Fault::NotFound:
        return "Not Found Error";
    case Fault::NotSupported:
        return "Not Supported Error";
    case Fault::InvalidState:
        return "Invalid State Error";
    case Fault::Syntax:
        return "Syntax Error";
    default:
        return "Namespace Error";
    }
}

} // namespace

void NodeState::bind(const NodeRef& node) {
    if (node_ != nullptr && node_.handle().dom_object == &object()) node_.handle().dom_object = nullptr;
    node_ = node;
    if (node_ != nullptr) node_.handle().dom_object = &object();
}

void NodeState::finish_clone(Object& copy, Object& original) {
    if (xmlNode* node = node_in(original)) copy.native<NodeState>().bind(copy_node(node, node->doc, true));
}

bool ReadOnlyProperties::keeps_property(const String& name) const {
    return std::ranges::count(property_names(), name.view()) != 0;
}

void ReadOnlyProperties::write_kept_property(const String& name, const Value& /*value*/) {
    refuse_property("modify readonly property", object(), name);
}

void ReadOnlyProperties::unset_kept_property(const String& name) {
    refuse_property("unset", object(), name);
}

ArrayRef ReadOnlyProperties::debug_properties() {
    ArrayRef shown = mangled_properties(object())->copy();
    for (const std::string_view name : property_names()) {
        shown->set(name, as_dumped(read_kept_property(*String::make(name))));
    }
    return shown;
}

void refuse_property(std::string_view action, const Object& object, const String& name) {
    throw_error("Cannot {} {}::${}", action, object.cls().display_name(), name);
}

Value as_dumped(Value value) {
    return value.is_object() ? Value("(object value omitted)") : value;
}

Value object_for(xmlNode* node) {
    if (node == nullptr) return {};
    const NodeRef held = node;
    // An object that is being freed lets go of its node last.
    const Object* known = held.handle().dom_object;
    if (known != nullptr && known->refcount != 0) return *known;
    const Class* cls = &builtin_class(class_name_for(node));
    const auto& replacements = Document::of(node).settings.node_classes;
    if (const auto found = replacements.find(cls); found != replacements.end()) cls = found->second;
    const ObjectRef made = instantiate(*cls);
    made->native<NodeState>().bind(held);
    return made;
}

NodeRef node_of(const Object& object) {
    xmlNode* node = node_in(object);
    if (node == nullptr) throw_error("Couldn't fetch {}", object.cls().display_name());
    return node;
}

void throw_fault(Fault fault) {
    throw_new("DOMException", message_of(fault), static_cast<int>(fault));
}

bool refuse(const xmlNode* node, Fault fault) {
    if (Document::of(node).settings.is_strict) throw_fault(fault);
    function_warning("{}", message_of(fault));
    return false;
}

bool is_read_only(const xmlNode* node) {
    return node->type == XML_ENTITY_REF_NODE || node->type == XML_ENTITY_DECL || node->type == XML_DTD_NODE ||
           Document::of(node).is_placeholder;
}

bool is_valid_name(const String& name) {
    return lib().xmlValidateName(xml_text(name), 0) == 0;
}

std::optional<QualifiedName> QualifiedName::parse(const String& name, const xmlChar* uri) {
    if (lib().xmlValidateQName(xml_text(name), 0) != 0) return std::nullopt;
    const std::string_view text = name.c_str();
    const size_t colon = text.find(':');
    if (colon == std::string_view::npos) return QualifiedName{"", std::string(text)};
    QualifiedName parts{std::string(text.substr(0, colon)), std::string(text.substr(colon + 1))};
    const bool suits = uri != nullptr && (parts.prefix == "xmlns") == (view_of(uri) == kXmlnsUri) &&
                       (parts.prefix != "xml" || view_of(uri) == view_of(XML_XML_NAMESPACE));
    return suits ? std::optional(std::move(parts)) : std::nullopt;
}

NodeRef make_element(xmlDoc* tree, const String& name, const xmlChar* uri) {
    const std::optional<QualifiedName> parts = QualifiedName::parse(name, uri);
    if (!parts) {
        refuse(as_node(tree), Fault::Namespace);
        return nullptr;
    }
    NodeRef element = lib().xmlNewDocNode(tree, nullptr, xml_text(parts->local), nullptr);
    if (uri == nullptr) return element;
    element->ns = lib().xmlSearchNsByHref(tree, element, uri); // It finds only that of xml:.
    if (element->ns == nullptr) element->ns = lib().xmlNewNs(element, uri, parts->prefix_or_null());
    return element;
}

} // namespace calf::dom
