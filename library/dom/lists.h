#pragma once

#include "library/dom/objects.h"

// DOMNodeList and DOMNamedNodeMap. All but a list of results follow the document as it changes.
namespace calf::dom {

Value make_child_list(xmlNode* parent);
// Null for a node that is no element.
Value make_attribute_map(xmlNode* element);
Value make_entity_map(xmlNode* doctype);
Value make_result_list(ArrayRef objects);

// The methods of both DOMDocument and DOMElement.
Value elements_by_name(Self root, const String& name);
Value elements_by_namespace(Self root, const String* uri, const String& name);

} // namespace calf::dom
