// The half of tree.h that changes trees.
#include <algorithm>
#include <unordered_set>

#include "library/libxml/session.h"
#include "library/libxml/tree.h"

namespace calf::libxml {
namespace {

// Gives the nodes that use a namespace from outside `root` the document's own.
void borrow_namespaces(xmlNode* root, Document& document) {
    std::unordered_set<const xmlNs*> declared;
    for (xmlNode* node = root; node != nullptr; node = next_with_attributes(node, root)) {
        for (const xmlNs* each = is_element(node) ? node->nsDef : nullptr; each != nullptr;
             each = each->next) {
            declared.insert(each);
        }
        const xmlNs* used = namespace_of(node);
        if (used != nullptr && !declared.contains(used)) node->ns = document.loose_namespace(*used);
    }
}

void replace_declaration(xmlNode* element, xmlNs* declaration, xmlNs* replacement) {
    for (xmlNode* node = element; node != nullptr; node = next_with_attributes(node, element)) {
        if (namespace_of(node) == declaration) node->ns = replacement;
    }
    xmlNs** link = &element->nsDef;
    while (*link != declaration) {
        link = &(*link)->next;
    }
    *link = declaration->next;
    lib().xmlFreeNs(declaration);
}

void link_attribute(xmlNode* element, xmlNode* attribute) {
    xmlAttr** link = &element->properties;
    for (; *link != nullptr; link = &(*link)->next) {
        attribute->prev = as_node(*link);
    }
    *link = as_attribute(attribute);
}

void link_child(xmlNode* parent, xmlNode* node, xmlNode* next) {
    node->next = next;
    node->prev = std::exchange(next != nullptr ? next->prev : parent->last, node);
    (node->prev != nullptr ? node->prev->next : parent->children) = node;
}

void move_doctype(xmlNode* doctype, Document& from, Document& to) {
    if (doctype->children != nullptr) throw_error("Cannot move a document type that has declarations");
    std::erase(from.loose_doctypes, doctype);
    to.loose_doctypes.push_back(doctype);
}

} // namespace

void cut_loose(xmlNode* node) {
    if (node->parent == nullptr) return;
    lib().xmlUnlinkNode(node);
    if (node->type == XML_DTD_NODE) Document::of(node).loose_doctypes.push_back(node);
    borrow_namespaces(node, Document::of(node));
}

void detach(xmlNode* node) {
    const NodeRef held = node;
    Document::of(node).prepare_change();
    cut_loose(node);
}

void remove_children(xmlNode* parent) {
    while (xmlNode* child = first_child(parent)) {
        detach(child);
    }
}

void move_to_document(xmlNode* root, Document& document) {
    const NodeRef held = root;
    const Ref<Document> old = Document::of(root);
    document.prepare_change();
    detach(root);
    if (old.get() == &document) return;
    if (root->type == XML_DTD_NODE) move_doctype(root, *old, document);
    borrow_namespaces(root, document);
    for (xmlNode* node = root; node != nullptr; node = next_with_attributes(node, root)) {
        node->doc = document.tree();
        if (node->_private != nullptr) static_cast<Handle*>(node->_private)->document = document;
        if (node->type != XML_ENTITY_REF_NODE) continue;
        node->children = node->last = as_node(lib().xmlGetDocEntity(node->doc, node->name));
        node->content = nullptr; // It was the old entity's.
    }
}

void insert(xmlNode* parent, xmlNode* node, xmlNode* next) {
    const NodeRef held = node;
    if (next == node) next = node->next;
    Document& document = Document::of(parent);
    move_to_document(node, document);
    node->parent = parent;
    if (is_attribute(node)) return link_attribute(parent, node);
    link_child(parent, node, next);
    if (node->type != XML_DTD_NODE) return;
    std::erase(document.loose_doctypes, node);
    document.tree()->intSubset = reinterpret_cast<xmlDtd*>(node);
}

void settle_namespaces(xmlNode* node) {
    if (is_attribute(node) && node->ns != nullptr) node = node->parent;
    if (!is_element(node)) return;
    for (xmlNs* declaration = node->parent != nullptr ? node->nsDef : nullptr; declaration != nullptr;) {
        xmlNs* next = declaration->next;
        xmlNs* outer = is_element(node->parent)
                           ? lib().xmlSearchNsByHref(node->doc, node->parent, declaration->href)
                           : nullptr;
        const bool is_repeated = outer != nullptr && (declaration->prefix == nullptr ||
                                                      view_of(declaration->prefix) == view_of(outer->prefix));
        if (is_repeated) replace_declaration(node, declaration, outer);
        declaration = next;
    }
    lib().xmlReconciliateNs(node->doc, node);
}

xmlNs* prefixed_namespace(xmlNode* element, const xmlChar* uri, const std::string& wanted_prefix) {
    xmlNs* known = lib().xmlSearchNsByHref(element->doc, element, uri);
    if (known != nullptr && known->prefix != nullptr) return known;
    const std::string stem = wanted_prefix.empty() ? "default" : wanted_prefix;
    for (int attempt = 0;; ++attempt) {
        const std::string prefix = attempt == 0 ? stem : fmt::format("{}{}", stem, attempt);
        known = lib().xmlSearchNs(element->doc, element, xml_text(prefix));
        if (known == nullptr) return lib().xmlNewNs(element, uri, xml_text(prefix));
        if (view_of(known->href) == view_of(uri)) return known;
    }
}

void remove_declaration(xmlNode* element, xmlNs* declaration) {
    Document::of(element).prepare_change();
    replace_declaration(element, declaration, nullptr);
}

NodeRef make_text(xmlDoc* tree, std::string_view text) {
    return lib().xmlNewDocTextLen(tree, xml_text(text.data()), size_argument(text, 1));
}

NodeRef make_attribute(xmlDoc* tree, const xmlChar* name, xmlNs* space) {
    xmlNode* attribute = as_node(lib().xmlNewDocProp(tree, name, nullptr));
    attribute->ns = space;
    return attribute;
}

NodeRef copy_node(xmlNode* node, xmlDoc* tree, bool is_deep) {
    constexpr int kWithChildren = 1;
    constexpr int kWithAttributes = 2;
    if (is_deep) check_depth(node);
    if (is_document(node)) {
        NodeRef copy = Document::adopt(lib().xmlCopyDoc(node->doc, is_deep ? kWithChildren : 0));
        Document::of(copy).settings = Document::of(node).settings;
        Document::of(copy).prepare_change();
        return copy;
    }
    NodeRef copy = lib().xmlDocCopyNode(node, tree, is_deep ? kWithChildren : kWithAttributes);
    if (copy == nullptr) return copy;
    Document& document = Document::of(copy);
    if (is_attribute(node) && node->ns != nullptr) copy->ns = document.loose_namespace(*node->ns);
    document.forget_ids(); // libxml2 has entered those of the copy.
    return copy;
}

void set_text(xmlNode* node, std::string_view text) {
    Document::of(node).prepare_change();
    if (!can_have_children(node))
        return lib().set_content(node, xml_text(text.data()), size_argument(text, 1));
    remove_children(node);
    if (!text.empty()) insert(node, make_text(node->doc, text));
}

void set_text_with_references(xmlNode* node, const String& given) {
    if (!can_have_children(node) || given.view().find('&') == std::string_view::npos)
        return set_text(node, given);
    // PHP drops an & that starts no reference. Before 2.13, libxml2 would drop the whole text.
    std::string text(given);
    const auto unterminated = std::find(text.rbegin(), text.rend(), ';').base();
    text.erase(std::remove(unterminated, text.end(), '&'), text.end());
    const NodeRef held = node;
    const int size = size_argument(text, 1);
    Document::of(node).prepare_change();
    remove_children(node);
    Session::run({}, [&] {
        lib().set_content(node, xml_text(text), size);
        return true;
    });
}

xmlNode* set_attribute(xmlNode* element, const xmlChar* local_name, xmlNs* space, std::string_view value) {
    NodeRef attribute =
        find_attribute(element, view_of(local_name), space != nullptr ? space->href : nullptr);
    if (attribute == nullptr) {
        attribute = make_attribute(element->doc, local_name);
        insert(element, attribute);
    }
    attribute->ns = space;
    remove_children(attribute);
    insert(attribute, make_text(element->doc, value));
    return attribute;
}

} // namespace calf::libxml
