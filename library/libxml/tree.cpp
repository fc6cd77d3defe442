// The half of tree.h that only reads.
#include "library/libxml/tree.h"

#include "runtime/errors/errors.h"

namespace calf::libxml {

bool can_have_children(const xmlNode* node) {
    return is_element(node) || is_attribute(node) || is_document(node) ||
           node->type == XML_DOCUMENT_FRAG_NODE;
}

xmlNode* root_of(xmlNode* node) {
    while (node->parent != nullptr) {
        node = node->parent;
    }
    return node;
}

bool belongs_to_dtd(const xmlNode* node) {
    if (node->doc == nullptr) return true;
    if (node->doc->intSubset == nullptr && Document::of(node).loose_doctypes.empty()) return false;
    for (; node->parent != nullptr; node = node->parent) {
        if (!can_have_children(node->parent)) return true;
    }
    return node->_private == nullptr;
}

bool is_id(xmlNode* node) {
    if (!is_attribute(node)) return false;
    return as_attribute(node)->atype == XML_ATTRIBUTE_ID ||
           lib().xmlIsID(node->doc, node->parent, as_attribute(node)) == 1;
}

xmlNode* next_after_subtree(xmlNode* node, const xmlNode* root) {
    for (; node != root; node = node->parent) {
        if (node->next != nullptr) return node->next;
        if (is_attribute(node) && node->parent->children != nullptr) return node->parent->children;
    }
    return nullptr;
}

xmlNode* next_in_order(xmlNode* node, const xmlNode* root) {
    xmlNode* child = first_child(node);
    return child != nullptr ? child : next_after_subtree(node, root);
}

xmlNode* next_with_attributes(xmlNode* node, const xmlNode* root) {
    xmlNode* attribute = first_attribute(node);
    return attribute != nullptr ? attribute : next_in_order(node, root);
}

std::string qualified_name(const xmlNode* node) {
    const xmlNs* space = namespace_of(node);
    if (space == nullptr || space->prefix == nullptr) return std::string(view_of(node->name));
    return fmt::format("{}:{}", view_of(space->prefix), view_of(node->name));
}

xmlNode* find_attribute(const xmlNode* element, std::string_view local_name, const xmlChar* uri) {
    for (xmlNode* each = first_attribute(element); each != nullptr; each = each->next) {
        const bool is_in_namespace = uri == nullptr
                                         ? each->ns == nullptr
                                         : each->ns != nullptr && view_of(each->ns->href) == view_of(uri);
        if (is_in_namespace && view_of(each->name) == local_name) return each;
    }
    return nullptr;
}

StringRef text_of(xmlNode* node) {
    const xmlNode* only_child = first_child(node) == node->last ? first_child(node) : nullptr;
    if (is_text(only_child)) return String::make(view_of(only_child->content));
    return String::make(view_of(own_text(lib().xmlNodeGetContent(node)).get()));
}

void check_depth(xmlNode* root) {
    constexpr int kDeepest = 2048;
    int depth = 0;
    for (xmlNode* node = root; node != nullptr;) {
        xmlNode* next = next_in_order(node, root);
        for (++depth; next != nullptr && node != next->parent; node = node->parent) {
            --depth;
        }
        if (depth > kDeepest) throw_error("XML nodes are nested more than {} deep", kDeepest);
        node = next;
    }
}

} // namespace calf::libxml
