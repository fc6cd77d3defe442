#pragma once

#include <map>
#include <vector>

#include "library/libxml/api.h"
#include "runtime/model/native_state.h"

// Who owns the nodes of libxml2's trees.
//
// A node that PHP code can reach has a Handle, in its `_private`, and every Handle holds its Document. A tree
// that is no part of the document lives as long as its root is held. When it is freed, the held nodes inside
// become roots themselves. So that a node can always be cut loose:
//
// - no document has a dictionary, in which its nodes' names would lie;
// - a node's namespace is declared by itself or an ancestor, or belongs to the Document;
// - nothing is changed through a function of libxml2 that frees or merges nodes: see tree.h.
namespace calf::libxml {

class Document;

class Handle : public InternalCell {
public:
    explicit Handle(xmlNode& node);
    ~Handle() override;

    xmlNode* const node;
    Ref<Document> document;       // Null for the document's own.
    Object* dom_object = nullptr; // Not owned.
};

// Keeps a node alive. May be null.
class NodeRef {
public:
    NodeRef(xmlNode* node = nullptr);

    operator xmlNode*() const { return handle_ ? handle_->node : nullptr; }
    xmlNode* operator->() const { return handle_->node; }
    Handle& handle() const { return *handle_; }

private:
    Ref<Handle> handle_;
};

// The properties of a DOMDocument, which last when it loads another text.
struct DocumentSettings {
    bool formats_output = false;
    bool validates_on_parse = false;
    bool resolves_externals = false;
    bool preserves_white_space = true;
    bool substitutes_entities = false;
    bool recovers = false;
    bool is_strict = true;
    std::map<const Class*, const Class*> node_classes;
};

class Document final : public Handle {
public:
    // Takes the tree over.
    static NodeRef adopt(xmlDoc* tree);
    // The owner of a node that a constructor has made, until that joins a real document.
    static NodeRef make_placeholder();
    static Document& of(const xmlNode* node) { return *static_cast<Document*>(node->doc->_private); }

    explicit Document(xmlDoc& tree) : Handle(reinterpret_cast<xmlNode&>(tree)) {}
    ~Document() override;

    xmlDoc* tree() const { return node->doc; }

    // Comes before each change to its nodes. Throws while the document is locked.
    void prepare_change();
    uint64_t revision() const { return revision_; }
    // libxml2's index of IDs would point at attributes that are freed, so it is made again when it is needed.
    void forget_ids();
    void index_ids();

    // One with the same prefix and URI that no node declares.
    xmlNs* loose_namespace(const xmlNs& model);

    // For as long as libxml2 walks the tree and may call PHP code.
    class Lock;

    DocumentSettings settings;
    bool is_placeholder = false;
    // Those that are no longer, or not yet, in the tree. References to their entities may be.
    std::vector<xmlNode*> loose_doctypes;

private:
    std::map<std::pair<std::string, std::string>, Owned<xmlNs>> loose_namespaces_;
    uint64_t revision_ = 1;
    bool are_ids_indexed_ = true;
    uint32_t locks_ = 0;
};

class Document::Lock {
public:
    explicit Lock(Document& document) : document_(document) { ++document_->locks_; }
    Lock(const Lock&) = delete;
    ~Lock() { --document_->locks_; }

private:
    Ref<Document> document_;
};

// The state of a DOMNode or a SimpleXMLElement, by which each can import the other.
class NodeHolder : public NativeState {
public:
    // Null if there is none.
    virtual xmlNode* held_node() const = 0;
};

// Null unless the object holds a node.
xmlNode* node_in(const Object& object);

} // namespace calf::libxml
