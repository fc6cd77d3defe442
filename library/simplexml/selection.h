#pragma once

#include "library/libxml/tree.h"

namespace calf::simplexml {

using namespace libxml;

// The namespace that an object looks in. By default that is none, or one without a prefix.
struct NamespaceFilter {
    static NamespaceFilter of(const String* text, bool is_prefix);

    bool admits(const xmlNode* node) const;

    StringRef text; // Null by default.
    bool is_prefix = false;
};

// What a SimpleXMLElement stands for: one node, or some of what is inside an element.
struct Selection {
    enum class Kind : uint8_t { Single, Named, Children, Attributes };

    // The node itself, or else the first of the list. Null if that is empty.
    xmlNode* first() const { return kind == Kind::Single ? static_cast<xmlNode*>(node) : after(nullptr); }
    // Steps through the list, which for one node is that of its child elements. With null, the first.
    xmlNode* after(xmlNode* member) const;
    // Null past the end.
    xmlNode* at(int64_t index) const;
    int64_t count() const;

    // The element whose children `->name` means, and the one whose attributes `['name']` means. May be null.
    xmlNode* parent_of_members() const {
        return kind == Kind::Children ? static_cast<xmlNode*>(node) : first();
    }
    xmlNode* owner_of_attributes() const;

    Selection single(xmlNode* member) const { return {member, Kind::Single, nullptr, filter}; }
    Selection named(xmlNode* parent, const String& member_name) const {
        return {parent, Kind::Named, member_name, filter};
    }
    Selection attributes(xmlNode* owner, StringRef only_name = nullptr) const {
        return {owner, Kind::Attributes, std::move(only_name), filter};
    }

    NodeRef node;
    Kind kind = Kind::Single;
    StringRef name; // Of the members. Null for any.
    NamespaceFilter filter;
};

// The text directly inside. Empty for null.
StringRef own_text_of(xmlNode* node);

} // namespace calf::simplexml
