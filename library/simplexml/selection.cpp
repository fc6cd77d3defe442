#include "library/simplexml/selection.h"
#include "runtime/values/string_builder.h"

namespace calf::simplexml {

NamespaceFilter NamespaceFilter::of(const String* text, bool is_prefix) {
    return {text != nullptr && !text->is_empty() ? StringRef(*text) : nullptr, is_prefix};
}

bool NamespaceFilter::admits(const xmlNode* node) const {
    const xmlNs* space = node->ns;
    if (!text) return space == nullptr || space->prefix == nullptr;
    return space != nullptr && view_of(is_prefix ? space->prefix : space->href) == text->view();
}

xmlNode* Selection::after(xmlNode* member) const {
    const bool lists_attributes = kind == Kind::Attributes;
    xmlNode* next = lists_attributes ? first_attribute(node) : first_child(node);
    if (member != nullptr) next = member->next;
    for (; next != nullptr; next = next->next) {
        if (!lists_attributes && !is_element(next)) continue;
        if (filter.admits(next) && (!name || name->view() == view_of(next->name))) break;
    }
    return next;
}

xmlNode* Selection::at(int64_t index) const {
    if (kind == Kind::Single) return index == 0 ? first() : nullptr;
    xmlNode* member = index >= 0 ? first() : nullptr;
    for (; member != nullptr && index > 0; --index) {
        member = after(member);
    }
    return member;
}

int64_t Selection::count() const {
    int64_t total = 0;
    for (xmlNode* member = after(nullptr); member != nullptr; member = after(member)) {
        ++total;
    }
    return total;
}

xmlNode* Selection::owner_of_attributes() const {
    if (kind == Kind::Children) return nullptr;
    return kind == Kind::Attributes ? static_cast<xmlNode*>(node) : first();
}

StringRef own_text_of(xmlNode* node) {
    if (node != nullptr && !can_have_children(node)) return text_of(node);
    StringBuilder text;
    for (xmlNode* child = node != nullptr ? node->children : nullptr; child != nullptr; child = child->next) {
        if (is_text(child)) text << view_of(child->content);
        if (child->type == XML_ENTITY_REF_NODE) text << *text_of(child);
    }
    return text.take();
}

} // namespace calf::simplexml
