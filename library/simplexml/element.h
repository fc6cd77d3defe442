#pragma once

#include "library/libxml/xpath.h"
#include "library/simplexml/selection.h"

namespace calf::simplexml {

// The state of a SimpleXMLElement, whose properties are child elements, and whose keys are attributes.
class Element final : public NodeHolder {
public:
    Element() = default;
    Element(const Element& original);

    static Value make(const Class& cls, Selection selection);
    // Of this object's class. The second gives null for null.
    Value make(Selection selection) const { return make(object().cls(), std::move(selection)); }
    Value make_single(xmlNode* node) const {
        return node != nullptr ? make(selected().single(node)) : Value();
    }

    void select(Selection selection) { selection_ = std::move(selection); }
    // Throws if the constructor has not run.
    const Selection& selected() const;
    xmlNode* held_node() const override { return selection_.node != nullptr ? selection_.first() : nullptr; }

    StringRef numeric_text() override { return own_text_of(selected().first()); }
    bool is_true() override;
    std::optional<int> compare(Object& other) override;

    ArrayRef list_members(bool is_dump) const;
    ArrayRef debug_properties() override { return list_members(true); }
    ArrayRef cast_properties() override { return list_members(false); }
    void list_kept_properties(Array& list) override;

    bool keeps_property(const String& /*name*/) const override { return true; }
    Value read_kept_property(const String& name) override;
    Value kept_property_for_write(const String& name) override;
    std::optional<bool> has_kept_property(const String& name, bool non_empty) override;
    void write_kept_property(const String& name, const Value& value) override;
    void unset_kept_property(const String& name) override;

    std::optional<Value> read_element(const Value* offset) override;
    Value* element_for_write(const Value* offset) override;
    bool write_element(const Value* offset, Value& value) override;
    std::optional<bool> has_element(const Value& offset, bool non_empty) override;
    bool unset_element(const Value& offset) override;

    Prefixes prefixes;
    NodeRef cursor; // Of the methods of Iterator.

private:
    // What `->name` or `[offset]` finds. Null if there is nothing.
    xmlNode* find_member(const String& name) const;
    xmlNode* find_at(const Value& offset) const;
    // For a write: an empty list of named elements gets one.
    xmlNode* ensure_first() const;
    xmlNode* add_to_list() const;
    void write_attribute(const String& name, std::string_view text) const;

    Selection selection_;
};

// In the parent's namespace.
xmlNode* add_child(xmlNode* parent, const xmlChar* name);

} // namespace calf::simplexml
