#include "library/dom/mutation.h"

#include <algorithm>
#include <vector>

#include "runtime/classes/instances.h"
#include "runtime/operations/conversions.h"
#include "runtime/values/ascii.h"

namespace calf::dom {
namespace {

using Nodes = std::vector<NodeRef>;

bool is_fragment(const xmlNode* node) {
    return node->type == XML_DOCUMENT_FRAG_NODE;
}

bool fits_in(const xmlNode* parent, const xmlNode* node) {
    if (is_document(node) || node->type == XML_ENTITY_DECL) return false;
    if (is_attribute(node)) return is_element(parent);
    if (is_attribute(parent)) return node->type == XML_TEXT_NODE || node->type == XML_ENTITY_REF_NODE;
    if (node->type == XML_DTD_NODE) return is_document(parent);
    for (const xmlNode* above = first_child(node) != nullptr ? parent : nullptr; above != nullptr;
         above = above->parent) {
        if (above == node) return false;
    }
    return parent != node;
}

std::optional<Fault> check_insertion(const xmlNode* parent, const xmlNode* node) {
    if (is_read_only(parent) || (node->parent != nullptr && is_read_only(node->parent)))
        return Fault::NoModification;
    if (node->doc != parent->doc && !Document::of(node).is_placeholder && !is_document(node))
        return Fault::WrongDocument;
    return fits_in(parent, node) ? std::nullopt : std::optional(Fault::Hierarchy);
}

// A fragment gives up its children. Returns the first node that was put in.
NodeRef place(xmlNode* parent, xmlNode* node, xmlNode* next) {
    NodeRef first = is_fragment(node) ? node->children : node;
    if (is_fragment(node)) {
        while (node->children != nullptr) {
            place(parent, node->children, next);
        }
        return first;
    }
    if (is_attribute(node)) {
        xmlNode* old = find_attribute(parent, view_of(node->name), node->ns ? node->ns->href : nullptr);
        if (old != nullptr && old != node) detach(old);
    }
    if (node->type == XML_DTD_NODE && parent->doc->intSubset != nullptr &&
        as_node(parent->doc->intSubset) != node)
        throw_error("A document may only contain one document type");
    insert(parent, node, next);
    settle_namespaces(node);
    return first;
}

// All are checked before any is moved.
Nodes collect(xmlNode* parent, Arguments arguments) {
    Nodes nodes;
    for (const Value& argument : arguments) {
        if (argument.is_string()) {
            nodes.push_back(make_text(parent->doc, argument.as_string()));
        } else if (argument.is_object() && is_instance_of(argument.as_object(), "DOMNode")) {
            nodes.push_back(node_of(argument.as_object()));
        } else {
            throw_argument_type_error(nodes.size() + 1, "must be of type DOMNode|string, {} given",
                                      type_name(argument));
        }
        if (nodes.back()->doc != parent->doc) throw_fault(Fault::WrongDocument);
        if (is_attribute(nodes.back())) throw_fault(Fault::Hierarchy);
        if (const std::optional<Fault> fault = check_insertion(parent, nodes.back())) throw_fault(*fault);
    }
    return nodes;
}

// The nodes go before the first node from `next` on that is not among them.
void place_all(xmlNode* parent, const Nodes& nodes, xmlNode* next) {
    while (next != nullptr && std::count(nodes.begin(), nodes.end(), next) != 0) {
        next = next->next;
    }
    for (const NodeRef& node : nodes) {
        place(parent, node, next);
    }
}

} // namespace

Value append_child(Self parent, NodeRef node) {
    return insert_before(std::move(parent), std::move(node), nullptr);
}

Value insert_before(Self parent, NodeRef node, NodeRef next) {
    if (!can_have_children(parent)) return false;
    if (const std::optional<Fault> fault = check_insertion(parent, node)) return refuse(parent, *fault);
    if (is_fragment(node) && node->children == nullptr) {
        function_warning("Document Fragment is empty");
        return false;
    }
    if (next != nullptr && next->parent != parent) return refuse(parent, Fault::NotFound);
    if (next != nullptr && is_attribute(next) != is_attribute(node)) return refuse(parent, Fault::Hierarchy);
    return object_for(place(parent, node, next));
}

Value replace_child(Self parent, NodeRef node, NodeRef old) {
    if (!can_have_children(parent)) return false;
    if (const std::optional<Fault> fault = check_insertion(parent, node)) return refuse(parent, *fault);
    if (is_attribute(node) != is_attribute(old)) return refuse(parent, Fault::Hierarchy);
    if (old->parent != parent) return refuse(parent, Fault::NotFound);
    if (node == old) return object_for(old);
    const NodeRef next = old->next;
    detach(old);
    place(parent, node, next);
    return object_for(old);
}

Value remove_child(Self parent, NodeRef child) {
    if (child->parent != parent || is_attribute(child)) return refuse(parent, Fault::NotFound);
    if (is_read_only(parent)) return refuse(parent, Fault::NoModification);
    detach(child);
    return object_for(child);
}

void append_all(Self parent, Arguments nodes) {
    place_all(parent, collect(parent, nodes), nullptr);
}

void prepend_all(Self parent, Arguments nodes) {
    place_all(parent, collect(parent, nodes), parent->children);
}

void replace_children(Self parent, Arguments arguments) {
    const Nodes nodes = collect(parent, arguments);
    remove_children(parent);
    place_all(parent, nodes, nullptr);
}

void put_before(Self child, Arguments nodes) {
    const NodeRef parent = child->parent;
    if (parent != nullptr) place_all(parent, collect(parent, nodes), child);
}

void put_after(Self child, Arguments nodes) {
    const NodeRef parent = child->parent;
    if (parent != nullptr) place_all(parent, collect(parent, nodes), child->next);
}

void replace_with(Self child, Arguments arguments) {
    const NodeRef parent = child->parent;
    if (parent == nullptr) return;
    const Nodes nodes = collect(parent, arguments);
    xmlNode* next = child->next;
    detach(child);
    place_all(parent, nodes, next);
}

void remove_self(Self child) {
    if (child->parent == nullptr) throw_fault(Fault::NotFound);
    if (is_read_only(child->parent)) throw_fault(Fault::NoModification);
    detach(child);
}

Value insert_adjacent_element(Self element, std::string_view where, NodeRef node) {
    const std::string side = lowercase(where);
    const bool is_inside = side == "afterbegin" || side == "beforeend";
    if (!is_inside && side != "beforebegin" && side != "afterend") throw_fault(Fault::Syntax);
    const NodeRef parent = is_inside ? static_cast<xmlNode*>(element) : element->parent;
    if (parent == nullptr) return {};
    if (!fits_in(parent, node)) throw_fault(Fault::Hierarchy);
    xmlNode* next = side == "beforebegin" ? static_cast<xmlNode*>(element) : nullptr;
    if (side.starts_with("after")) next = is_inside ? element->children : element->next;
    return object_for(place(parent, node, next));
}

void insert_adjacent_text(Self element, std::string_view where, std::string_view text) {
    insert_adjacent_element(element, where, make_text(element->doc, text));
}

void normalize(Self root) {
    for (xmlNode* node = root; node != nullptr;) {
        if (node->type != XML_TEXT_NODE || node == root) {
            node = next_with_attributes(node, root);
            continue;
        }
        std::string text(view_of(node->content));
        while (node->next != nullptr && node->next->type == XML_TEXT_NODE) {
            text += view_of(node->next->content);
            detach(node->next);
        }
        if (text.size() != view_of(node->content).size()) set_text(node, text);
        xmlNode* done = std::exchange(node, next_after_subtree(node, root));
        if (text.empty()) detach(done);
    }
}

} // namespace calf::dom
