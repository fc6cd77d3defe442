#include "library/libxml/xpath.h"

#include "library/libxml/session.h"
#include "library/libxml/tree.h"

namespace calf::libxml {
namespace {

void register_prefixes(const XPathQuery& query, xmlXPathContext* context) {
    for (const auto& [prefix, uri] : query.prefixes) {
        lib().xmlXPathRegisterNs(context, xml_text(prefix), xml_text(uri));
    }
    std::vector<const xmlNs*> declared;
    for (xmlNode* node = query.context; query.sees_declared_prefixes && node != nullptr;
         node = node->parent) {
        for (const xmlNs* each = is_element(node) ? node->nsDef : nullptr; each != nullptr;
             each = each->next) {
            if (each->prefix != nullptr) declared.push_back(each);
        }
    }
    // The innermost comes last, and wins.
    for (auto each = declared.rbegin(); each != declared.rend(); ++each) {
        lib().xmlXPathRegisterNs(context, (*each)->prefix, (*each)->href);
    }
}

} // namespace

XPathResult result_of(const xmlXPathObject& found) {
    if (found.type == XPATH_BOOLEAN) return {found.boolval != 0};
    if (found.type == XPATH_NUMBER) return {found.floatval};
    if (found.type == XPATH_STRING) return {view_of(found.stringval)};
    XPathResult result;
    for (int index = 0; found.nodesetval != nullptr && index < found.nodesetval->nodeNr; ++index) {
        xmlNode* node = found.nodesetval->nodeTab[index];
        // In a result, a namespace's `next` is its element.
        const auto* space = node->type == XML_NAMESPACE_DECL ? reinterpret_cast<xmlNs*>(node) : nullptr;
        if (space != nullptr) node = as_node(space->next);
        if (node == nullptr || belongs_to_dtd(node)) continue;
        result.nodes.push_back(
            space != nullptr ? FoundNode{node, true, string_or_null(space->prefix), view_of(space->href)}
                             : FoundNode{node});
    }
    return result;
}

std::optional<XPathResult> evaluate_xpath(const XPathQuery& query, const String& expression) {
    const NodeRef held = query.context;
    Document& document = Document::of(held);
    if (expression.view().find("id") != std::string_view::npos) document.index_ids();
    const Owned<xmlXPathContext> context(lib().xmlXPathNewContext(document.tree()),
                                         lib().xmlXPathFreeContext);
    context->node = held;
    context->userData = query.functions;
    lib().xmlXPathRegisterFuncLookup(context.get(), query.find_function, query.functions);
    register_prefixes(query, context.get());
    const xmlChar* text = xml_text(expression);
    return Session::run({}, [&]() -> std::optional<XPathResult> {
        const Document::Lock lock(document);
        const Owned<xmlXPathObject> found(lib().xmlXPathEval(text, context.get()), lib().xmlXPathFreeObject);
        if (!found) return std::nullopt;
        return result_of(*found);
    });
}

} // namespace calf::libxml
