#pragma once

#include <string>

#include "library/libxml/nodes.h"

// Walking and changing trees, within the rules of nodes.h. Nothing here recurses.
namespace calf::libxml {

inline bool is_element(const xmlNode* node) {
    return node != nullptr && node->type == XML_ELEMENT_NODE;
}
inline bool is_attribute(const xmlNode* node) {
    return node->type == XML_ATTRIBUTE_NODE;
}
inline bool is_document(const xmlNode* node) {
    return node->type == XML_DOCUMENT_NODE || node->type == XML_HTML_DOCUMENT_NODE;
}
inline bool is_text(const xmlNode* node) {
    return node != nullptr && (node->type == XML_TEXT_NODE || node->type == XML_CDATA_SECTION_NODE);
}
inline xmlAttr* as_attribute(xmlNode* node) {
    return reinterpret_cast<xmlAttr*>(node);
}
// For an attribute, a document, a DTD or an entity, which all start as a node does.
template <typename Kind>
xmlNode* as_node(Kind* kind) {
    return reinterpret_cast<xmlNode*>(kind);
}

// What lies below a DTD or a reference to an entity belongs to the DTD, and does not count as children.
bool can_have_children(const xmlNode* node);
inline xmlNode* first_child(const xmlNode* node) {
    return can_have_children(node) ? node->children : nullptr;
}
inline xmlNode* first_attribute(const xmlNode* node) {
    return is_element(node) ? as_node(node->properties) : nullptr;
}
// Null for a node that cannot have one.
inline xmlNs* namespace_of(const xmlNode* node) {
    return is_element(node) || is_attribute(node) ? node->ns : nullptr;
}
xmlNode* root_of(xmlNode* node);
// For a node that libxml2 has found, perhaps through a reference to an entity. No script may hold such a
// node.
bool belongs_to_dtd(const xmlNode* node);
bool is_id(xmlNode* node);

// These step through what is inside `root` in document order, and give null at its end.
xmlNode* next_in_order(xmlNode* node, const xmlNode* root);
xmlNode* next_with_attributes(xmlNode* node, const xmlNode* root);
xmlNode* next_after_subtree(xmlNode* node, const xmlNode* root);

// With its prefix.
std::string qualified_name(const xmlNode* node);
// Null if there is none. A null URI means no namespace.
xmlNode* find_attribute(const xmlNode* element, std::string_view local_name, const xmlChar* uri);
// All the text inside.
StringRef text_of(xmlNode* node);
// Throws if the tree is too deep for those of libxml2's functions that recurse.
void check_depth(xmlNode* root);

// Takes the node out of its tree. It is freed unless it is held.
void detach(xmlNode* node);
// The same for a node that is held, while its old tree is being freed.
void cut_loose(xmlNode* node);
void remove_children(xmlNode* parent);
// Moves the node before `next`, or with null to the end, and into the parent's document. An attribute goes
// among the attributes. The caller has checked that it may stand there.
void insert(xmlNode* parent, xmlNode* node, xmlNode* next = nullptr);
void move_to_document(xmlNode* node, Document& document);
// Has an element declare the namespaces that it needs where it stands, and none that its ancestors have.
void settle_namespaces(xmlNode* node);
// For an attribute of the element: a prefix that stands for the URI there, declared if need be. If the wanted
// one is empty or taken, it is made up.
xmlNs* prefixed_namespace(xmlNode* element, const xmlChar* uri, const std::string& wanted_prefix);
// Whatever used it has no namespace afterwards.
void remove_declaration(xmlNode* element, xmlNs* declaration);

NodeRef make_text(xmlDoc* tree, std::string_view text);
NodeRef make_attribute(xmlDoc* tree, const xmlChar* name, xmlNs* space = nullptr);
// Without `is_deep`, an element keeps only its attributes. Null for a kind that cannot be copied.
NodeRef copy_node(xmlNode* node, xmlDoc* tree, bool is_deep);

// Replaces the children, or the content of a node that has none.
void set_text(xmlNode* node, std::string_view text);
// The same, but `&name;` in the text is a reference.
void set_text_with_references(xmlNode* node, const String& text);
// Adds the attribute if it is missing, and gives it.
xmlNode* set_attribute(xmlNode* element, const xmlChar* local_name, xmlNs* space, std::string_view value);

} // namespace calf::libxml
