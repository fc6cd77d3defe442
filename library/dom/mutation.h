#pragma once

#include "library/dom/objects.h"

// The methods that put nodes in and take them out.
namespace calf::dom {

Value append_child(Self parent, NodeRef node);
Value insert_before(Self parent, NodeRef node, NodeRef next);
Value replace_child(Self parent, NodeRef node, NodeRef old);
Value remove_child(Self parent, NodeRef child);

// Those of DOMParentNode and DOMChildNode, which take nodes and strings.
void append_all(Self parent, Arguments nodes);
void prepend_all(Self parent, Arguments nodes);
void replace_children(Self parent, Arguments nodes);
void put_before(Self child, Arguments nodes);
void put_after(Self child, Arguments nodes);
void replace_with(Self child, Arguments nodes);
void remove_self(Self child);

Value insert_adjacent_element(Self element, std::string_view where, NodeRef node);
void insert_adjacent_text(Self element, std::string_view where, std::string_view text);

// Joins adjacent texts, and drops empty ones.
void normalize(Self root);

} // namespace calf::dom

#define CALF_DOM_PARENT_METHODS                                                                       \
    builtin<append_all>("append(...$nodes): void"), builtin<prepend_all>("prepend(...$nodes): void"), \
        builtin<replace_children>("replaceChildren(...$nodes): void")

#define CALF_DOM_CHILD_METHODS                                                              \
    builtin<remove_self>("remove(): void"), builtin<put_before>("before(...$nodes): void"), \
        builtin<put_after>("after(...$nodes): void"), builtin<replace_with>("replaceWith(...$nodes): void")
