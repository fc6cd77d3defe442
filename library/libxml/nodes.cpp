#include "library/libxml/nodes.h"

#include "library/libxml/tree.h"
#include "runtime/errors/errors.h"

namespace calf::libxml {
namespace {

// The held nodes inside stay.
void free_tree(xmlNode* root) {
    for (xmlNode* node = next_with_attributes(root, root); node != nullptr;) {
        const bool is_held = node->_private != nullptr;
        xmlNode* next = is_held ? next_after_subtree(node, root) : next_with_attributes(node, root);
        if (is_held) cut_loose(node);
        node = next;
    }
    lib().xmlFreeNode(root);
}

} // namespace

Handle::Handle(xmlNode& held) : node(&held) {
    if (!is_document(node)) document = Document::of(node);
    node->_private = this;
}

Handle::~Handle() {
    if (!document) return;
    node->_private = nullptr;
    if (node->parent == nullptr && node->type != XML_DTD_NODE) free_tree(node);
}

NodeRef::NodeRef(xmlNode* node) {
    if (node == nullptr) return;
    auto* known = static_cast<Handle*>(node->_private);
    handle_ = known != nullptr ? Ref<Handle>(*known) : make_cell<Handle>(*node);
}

NodeRef Document::adopt(xmlDoc* tree) {
    const LiftedMemoryLimit lifted;
    return make_cell<Document>(*tree)->node;
}

NodeRef Document::make_placeholder() {
    NodeRef made = adopt(lib().xmlNewDoc(nullptr));
    of(made).is_placeholder = true;
    return made;
}

Document::~Document() {
    for (xmlNode* doctype : loose_doctypes) {
        lib().xmlFreeNode(doctype);
    }
    lib().xmlFreeDoc(tree());
}

void Document::prepare_change() {
    if (locks_ != 0) throw_error("Cannot change a document while it is being searched or validated");
    ++revision_;
    forget_ids();
}

void Document::forget_ids() {
    are_ids_indexed_ = false;
    if (void* ids = std::exchange(tree()->ids, nullptr)) lib().xmlFreeIDTable(static_cast<xmlIDTable*>(ids));
}

void Document::index_ids() {
    if (are_ids_indexed_) return;
    forget_ids();
    for (xmlNode* each = node; each != nullptr; each = next_with_attributes(each, node)) {
        if (is_id(each)) lib().xmlAddID(nullptr, tree(), xml_text(*text_of(each)), as_attribute(each));
    }
    are_ids_indexed_ = true;
}

xmlNs* Document::loose_namespace(const xmlNs& model) {
    if (view_of(model.prefix) == "xml") return lib().xmlSearchNs(tree(), node, model.prefix);
    const std::pair<std::string, std::string> key(view_of(model.prefix), view_of(model.href));
    auto known = loose_namespaces_.find(key);
    if (known == loose_namespaces_.end()) {
        Owned<xmlNs> made(lib().xmlNewNs(nullptr, model.href, model.prefix), lib().xmlFreeNs);
        known = loose_namespaces_.emplace(key, std::move(made)).first;
    }
    return known->second.get();
}

xmlNode* node_in(const Object& object) {
    const auto* holder = dynamic_cast<const NodeHolder*>(object.native_state());
    return holder != nullptr ? holder->held_node() : nullptr;
}

} // namespace calf::libxml
