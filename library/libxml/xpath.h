#pragma once

#include <map>
#include <string>
#include <vector>

#include "library/libxml/nodes.h"

namespace calf::libxml {

// From each prefix to its URI.
using Prefixes = std::map<std::string, std::string>;

struct XPathQuery {
    xmlNode* context;
    const Prefixes& prefixes;
    bool sees_declared_prefixes = true; // Those at the context node, which come first.
    // For functions beyond XPath's own. Both the lookup and the context's `userData` get the pointer.
    xmlXPathFuncLookupFunc find_function = nullptr;
    void* functions = nullptr;
};

// A node of a result. For a namespace, that is the element that has it in scope.
struct FoundNode {
    NodeRef node;
    bool is_namespace = false;
    Value prefix;
    Value uri;
};

struct XPathResult {
    Value scalar; // Null for a set of nodes.
    std::vector<FoundNode> nodes;
};

// Nothing for a bad expression, after the errors have been reported.
std::optional<XPathResult> evaluate_xpath(const XPathQuery& query, const String& expression);
XPathResult result_of(const xmlXPathObject& found);

} // namespace calf::libxml
