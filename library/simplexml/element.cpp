#include "library/simplexml/element.h"

#include "runtime/classes/instances.h"
#include "runtime/errors/errors.h"
#include "runtime/operations/conversions.h"

namespace calf::simplexml {
namespace {

using Kind = Selection::Kind;

bool is_present(xmlNode* node, bool non_empty) {
    if (node == nullptr || !non_empty) return node != nullptr;
    const xmlNode* child = first_child(node);
    if (child == nullptr) return false;
    const bool is_one_text = child->type == XML_TEXT_NODE && child->next == nullptr;
    return !is_one_text || (!view_of(child->content).empty() && view_of(child->content) != "0");
}

StringRef assigned_text(const Value& given, bool is_for_attribute) {
    const Value& value = given.deref();
    const bool is_simple = value.is_object() ? is_instance_of(value.as_object(), "SimpleXMLElement")
                                             : value.is_string() || !value.is_counted();
    if (is_simple) return to_string(value);
    throw_type_error("It's not possible to assign a complex type to {}, {} given",
                     is_for_attribute ? "attributes" : "properties", value_name(value));
}

bool is_blank(xmlNode* node) {
    return lib().xmlIsBlankNode(node) != 0;
}

bool is_lone_text(xmlNode* node) {
    return node->type == XML_TEXT_NODE && node->prev == nullptr && node->next == nullptr && !is_blank(node);
}

// Whether a dump of the named elements lists them, and not what is inside the first.
bool lists_siblings(const Selection& selection, const xmlNode* first) {
    return selection.kind == Kind::Named && first->children != nullptr && first->children->next == nullptr &&
           first_child(first->children) == nullptr && first->parent->children != first->parent->last;
}

// Elements of one name share a list.
void add_member(Array& members, std::string_view name, Value value) {
    const StringRef key = String::make(name);
    Value& place = members.lvalue(*key);
    if (place.is_null()) {
        place = std::move(value);
        return;
    }
    if (!place.is_array()) place = Array::list_of({place});
    place.array_for_write().append(std::move(value));
}

} // namespace

xmlNode* add_child(xmlNode* parent, const xmlChar* name) {
    const NodeRef child = lib().xmlNewDocNode(parent->doc, nullptr, name, nullptr);
    insert(parent, child);
    child->ns = parent->ns;
    return child;
}

// A root element takes its document along.
Element::Element(const Element& original)
    : NodeHolder(original), prefixes(original.prefixes), selection_(original.selection_) {
    xmlNode* node = selection_.node;
    if (node == nullptr) return;
    if (node->parent == nullptr || !is_document(node->parent) || !is_element(node)) {
        selection_.node = copy_node(node, node->doc, true);
    } else {
        selection_.node = lib().xmlDocGetRootElement(copy_node(node->parent, nullptr, true)->doc);
    }
}

Value Element::make(const Class& cls, Selection selection) {
    const ObjectRef made = instantiate(cls);
    made->native<Element>().select(std::move(selection));
    return made;
}

const Selection& Element::selected() const {
    if (selection_.node == nullptr) throw_error("SimpleXMLElement is not properly initialized");
    return selection_;
}

bool Element::is_true() {
    xmlNode* node = held_node();
    if (node == nullptr || selection_.kind != Kind::Single || is_attribute(node)) return node != nullptr;
    if (selection_.attributes(node).first() != nullptr) return true;
    for (xmlNode* child = first_child(node); child != nullptr; child = child->next) {
        if (is_text(child) ? is_lone_text(child) : !is_element(child) || selection_.filter.admits(child))
            return true;
    }
    return false;
}

std::optional<int> Element::compare(Object& other) {
    const auto* element = dynamic_cast<const Element*>(other.native_state());
    return element != nullptr && element->selection_.node == selection_.node ? 0 : 1;
}

ArrayRef Element::list_members(bool is_dump) const {
    ArrayRef members = Array::make();
    if (selection_.node == nullptr) return members;
    const Selection& selection = selection_;
    xmlNode* owner = is_dump && selection.kind == Kind::Children ? static_cast<xmlNode*>(selection.node)
                                                                 : selection.owner_of_attributes();
    const Selection attributes = selection.attributes(owner);
    ArrayRef values = Array::make();
    for (xmlNode* each = owner != nullptr ? attributes.first() : nullptr; each != nullptr;
         each = attributes.after(each)) {
        values->set(view_of(each->name), text_of(each));
    }
    if (!values->is_empty()) members->set("@attributes", std::move(values));

    xmlNode* first = selection.kind == Kind::Attributes ? nullptr : selection.first();
    if (first == nullptr) return members;
    const auto shown = [&](xmlNode* node) {
        xmlNode* child = first_child(node);
        const bool is_plain = child != nullptr && child->type == XML_TEXT_NODE && !is_blank(child);
        return is_plain ? Value(own_text_of(node)) : make_single(node);
    };
    if (is_attribute(first)) {
        members->append(text_of(first));
    } else if (lists_siblings(selection, first)) {
        for (xmlNode* each = first; each != nullptr; each = selection.after(each)) {
            members->append(shown(each));
        }
    } else {
        for (xmlNode* each = selection.kind == Kind::Children ? first : first_child(first); each != nullptr;
             each = each->next) {
            if (is_lone_text(each)) members->append(view_of(each->content));
            const bool is_listed = is_element(each) ? selection.filter.admits(each) : !is_text(each);
            if (is_listed) add_member(*members, view_of(each->name), shown(each));
        }
    }
    return members;
}

void Element::list_kept_properties(Array& list) {
    const ArrayRef members = list_members(false);
    for (const auto [key, value] : *members) {
        list.set(key, value);
    }
}

xmlNode* Element::find_member(const String& name) const {
    const Selection& selection = selected();
    if (selection.kind == Kind::Attributes) return selection.attributes(selection.node, name).first();
    xmlNode* parent = selection.parent_of_members();
    return parent != nullptr ? selection.named(parent, name).first() : nullptr;
}

xmlNode* Element::find_at(const Value& offset) const {
    if (offset.is_int()) return selected().at(offset.as_int());
    const StringRef name = to_string(offset);
    xmlNode* owner = selected().owner_of_attributes();
    return owner != nullptr ? selection_.attributes(owner, name).first() : nullptr;
}

xmlNode* Element::ensure_first() const {
    xmlNode* first = selected().first();
    return first == nullptr && selection_.kind == Kind::Named ? add_to_list() : first;
}

xmlNode* Element::add_to_list() const {
    const Selection& selection = selected();
    if (selection.kind == Kind::Named && is_element(selection.node))
        return add_child(selection.node, xml_text(*selection.name));
    xmlNode* model = selection.first();
    if (!is_element(model) || !is_element(model->parent))
        throw_value_error("Cannot create unnamed attribute");
    return add_child(model->parent, model->name);
}

Value Element::read_kept_property(const String& name) {
    if (selected().kind == Kind::Attributes) return make_single(find_member(name));
    xmlNode* parent = selection_.parent_of_members();
    return parent != nullptr ? make(selection_.named(parent, name)) : Value();
}

Value Element::kept_property_for_write(const String& name) {
    ensure_first();
    return read_kept_property(name);
}

std::optional<bool> Element::has_kept_property(const String& name, bool non_empty) {
    return is_present(find_member(name), non_empty);
}

void Element::write_attribute(const String& name, std::string_view text) const {
    if (name.is_empty()) throw_value_error("Cannot create attribute with an empty name");
    if (xmlNode* known = find_at(name)) return set_text(known, text);
    xmlNode* owner = selection_.kind == Kind::Named ? ensure_first() : selection_.owner_of_attributes();
    if (is_element(owner)) set_attribute(owner, xml_text(name), nullptr, text);
}

void Element::write_kept_property(const String& name, const Value& value) {
    const bool is_for_attribute = selected().kind == Kind::Attributes;
    const StringRef text = assigned_text(value, is_for_attribute);
    if (is_for_attribute) return write_attribute(name, *text);
    if (name.is_empty()) throw_value_error("Cannot create element with an empty name");
    ensure_first();
    xmlNode* parent = selection_.parent_of_members();
    if (!is_element(parent)) return;
    const Selection namesakes = selection_.named(parent, name);
    xmlNode* known = namesakes.first();
    if (known != nullptr && namesakes.after(known) != nullptr)
        return function_warning("Cannot assign to an array of nodes (duplicate subnodes or attr detected)");
    set_text(known != nullptr ? known : add_child(parent, xml_text(name)), *text);
}

void Element::unset_kept_property(const String& name) {
    while (xmlNode* member = find_member(name)) {
        detach(member);
    }
}

std::optional<Value> Element::read_element(const Value* offset) {
    return make_single(offset != nullptr ? find_at(*offset) : add_to_list());
}

// It only makes sure that the read which follows finds an element.
Value* Element::element_for_write(const Value* offset) {
    const bool is_position = offset != nullptr && offset->is_int() && selected().kind == Kind::Named;
    if (is_position && offset->as_int() == selection_.count()) add_to_list();
    return nullptr;
}

bool Element::write_element(const Value* offset, Value& value) {
    const bool is_position = offset == nullptr || offset->is_int();
    const StringRef text = assigned_text(value, !is_position);
    if (!is_position) {
        write_attribute(*to_string(*offset), *text);
    } else if (xmlNode* known = offset != nullptr ? find_at(*offset) : nullptr) {
        set_text(known, *text);
    } else {
        const int64_t count = selected().kind == Kind::Single ? 0 : selection_.count();
        const NodeRef added = add_to_list();
        set_text(added, *text);
        if (offset != nullptr && offset->as_int() > count) {
            function_warning("Cannot add element {} number {} when only {} such elements exist",
                             view_of(added->name), offset->as_int(), count);
        }
    }
    return true;
}

std::optional<bool> Element::has_element(const Value& offset, bool non_empty) {
    return is_present(find_at(offset), non_empty);
}

bool Element::unset_element(const Value& offset) {
    if (xmlNode* found = find_at(offset)) detach(found);
    return true;
}

} // namespace calf::simplexml
