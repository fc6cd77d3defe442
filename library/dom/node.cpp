// DOMNode, and the small classes around it.
#include <algorithm>

#include "library/dom/mutation.h"
#include "library/libxml/saving.h"
#include "library/libxml/session.h"
#include "library/standard/files/arguments.h"
#include "runtime/model/class.h"
#include "runtime/values/ascii.h"

namespace calf::dom {
namespace {

enum Position : int64_t {
    kSame = 0,
    kDisconnected = 1,
    kPreceding = 2,
    kFollowing = 4,
    kContains = 8,
    kContainedBy = 16,
    kImplementationSpecific = 32,
};

Value clone_node(Self node, bool is_deep) {
    const NodeRef copy = copy_node(node, node->doc, is_deep);
    return copy != nullptr ? object_for(copy) : Value(false);
}

int64_t line_number(Self node) {
    return lib().xmlGetLineNo(node);
}

Value node_path(Self node) {
    return string_or_null(own_text(lib().xmlGetNodePath(node)).get());
}

bool has_attributes(Self node) {
    return first_attribute(node) != nullptr;
}

bool has_children(Self node) {
    return first_child(node) != nullptr;
}

// The element whose namespaces count for the node. Null if there is none.
xmlNode* scope_of(xmlNode* node) {
    if (is_document(node)) return lib().xmlDocGetRootElement(node->doc);
    while (node != nullptr && !is_element(node)) {
        node = node->parent;
    }
    return node;
}

Value look_up_uri(Self node, const String* prefix) {
    xmlNode* scope = scope_of(node);
    const xmlNs* found =
        scope != nullptr ? lib().xmlSearchNs(node->doc, scope, null_if_empty(prefix)) : nullptr;
    return found != nullptr ? string_or_null(found->href) : Value();
}

Value look_up_prefix(Self node, const String& uri) {
    xmlNode* scope = uri.is_empty() ? nullptr : scope_of(node);
    const xmlNs* found =
        scope != nullptr ? lib().xmlSearchNsByHref(node->doc, scope, xml_text(uri)) : nullptr;
    return found != nullptr ? string_or_null(found->prefix) : Value();
}

bool is_default_namespace(Self node, const String& uri) {
    const Value found = look_up_uri(std::move(node), nullptr);
    return !uri.is_empty() && found.is_string() && found.as_string().equals(uri);
}

bool is_same_node(Self node, NodeRef other) {
    return node == other;
}

std::map<std::string_view, std::string_view> declarations_of(const xmlNode* element) {
    std::map<std::string_view, std::string_view> uris;
    for (const xmlNs* each = element->nsDef; each != nullptr; each = each->next) {
        uris[view_of(each->prefix)] = view_of(each->href);
    }
    return uris;
}

// Leaving their children aside.
bool is_alike(xmlNode* one, xmlNode* other) {
    if (one->type != other->type) return false;
    if (is_document(one)) return true;
    if (qualified_name(one) != qualified_name(other)) return false;
    if (!is_element(one)) return one->type == XML_DTD_NODE || text_of(one)->equals(*text_of(other));
    const auto uri_of = [](const xmlNode* node) { return node->ns != nullptr ? node->ns->href : nullptr; };
    const auto covers = [&](const xmlNode* whole, const xmlNode* part) {
        for (xmlNode* each = first_attribute(part); each != nullptr; each = each->next) {
            xmlNode* twin = find_attribute(whole, view_of(each->name), uri_of(each));
            if (twin == nullptr || !text_of(each)->equals(*text_of(twin))) return false;
        }
        return true;
    };
    return view_of(uri_of(one)) == view_of(uri_of(other)) && covers(one, other) && covers(other, one) &&
           declarations_of(one) == declarations_of(other);
}

bool is_equal_node(Self root, NodeRef other_root) {
    if (other_root == nullptr) return false;
    xmlNode* other = other_root;
    for (xmlNode* node = root; node != nullptr; node = next_in_order(node, root)) {
        const bool has_same_shape = (first_child(node) == nullptr) == (first_child(other) == nullptr) &&
                                    (node == root || (node->next == nullptr) == (other->next == nullptr));
        if (!has_same_shape || !is_alike(node, other)) return false;
        other = next_in_order(other, other_root);
    }
    return true;
}

bool has_feature(std::string_view feature, std::string_view version) {
    const bool is_known = version.empty() || version == "1.0" || version == "2.0";
    return is_known && (equals_ignoring_case(feature, "XML") ||
                        (equals_ignoring_case(feature, "Core") && version == "1.0"));
}

// From the root down to the node itself.
std::vector<const xmlNode*> lineage_of(const xmlNode* node) {
    std::vector<const xmlNode*> lineage;
    for (; node != nullptr; node = node->parent) {
        lineage.push_back(node);
    }
    std::reverse(lineage.begin(), lineage.end());
    return lineage;
}

bool contains_node(Self node, const Value& other) {
    const xmlNode* inner = other.is_object() ? node_in(other.as_object()) : nullptr;
    return std::ranges::count(lineage_of(inner), static_cast<xmlNode*>(node)) != 0;
}

Value root_node(Self node, const Array* /*options*/) {
    return object_for(root_of(node));
}

int64_t compare_position(Self node, NodeRef other) {
    const std::vector<const xmlNode*> own = lineage_of(node);
    const std::vector<const xmlNode*> others = lineage_of(other);
    if (own[0] != others[0])
        return kDisconnected | kImplementationSpecific | (others[0] < own[0] ? kPreceding : kFollowing);
    const auto [mine, theirs] = std::ranges::mismatch(own, others);
    if (mine == own.end()) return theirs == others.end() ? int64_t{kSame} : kContainedBy | kFollowing;
    if (theirs == others.end()) return kContains | kPreceding;
    if (is_attribute(*mine) != is_attribute(*theirs)) return is_attribute(*mine) ? kFollowing : kPreceding;
    const xmlNode* later = *mine;
    while (later != nullptr && later != *theirs) {
        later = later->next;
    }
    return (later != nullptr ? kFollowing : kPreceding) |
           (is_attribute(*mine) ? kImplementationSpecific : kSame);
}

// Null for the whole document.
Owned<xmlXPathObject> select_for_c14n(xmlNode* node, const Array* xpath) {
    if (xpath == nullptr && is_document(node)) return {nullptr, lib().xmlXPathFreeObject};
    const Value* query = xpath != nullptr ? xpath->find("query") : nullptr;
    if (xpath != nullptr && (query == nullptr || !query->deref().is_string()))
        throw_argument_value_error(3, R"(must have a "query" key)");
    const Owned<xmlXPathContext> context(lib().xmlXPathNewContext(node->doc), lib().xmlXPathFreeContext);
    context->node = node;
    const Value* prefixes = xpath != nullptr ? xpath->find("namespaces") : nullptr;
    const ArrayRef known = prefixes && prefixes->is_array() ? ArrayRef(prefixes->as_array()) : Array::empty();
    for (const auto [prefix, uri] : *known) {
        if (prefix.is_string() && uri.is_string())
            lib().xmlXPathRegisterNs(context.get(), xml_text(prefix.as_string()), xml_text(uri.as_string()));
    }
    const char* text = query ? query->deref().as_string().c_str() : "(.//. | .//@* | .//namespace::*)";
    Owned<xmlXPathObject> found(lib().xmlXPathEval(xml_text(text), context.get()), lib().xmlXPathFreeObject);
    if (!found || found->type != XPATH_NODESET) throw_error("XPath query did not return a nodeset");
    return found;
}

OrFalse<std::string> canonical(Self node, bool is_exclusive, bool with_comments, const Array* xpath,
                               const Array* prefixes) {
    check_depth(as_node(node->doc));
    Document::of(node).index_ids();
    std::vector<xmlChar*> kept_prefixes;
    for (const auto [key, prefix] : prefixes != nullptr && is_exclusive ? *prefixes : *core().empty_array) {
        if (prefix.is_string()) kept_prefixes.push_back(const_cast<xmlChar*>(xml_text(prefix.as_string())));
    }
    kept_prefixes.push_back(nullptr);
    return Session::run({}, [&]() -> OrFalse<std::string> {
        const Owned<xmlXPathObject> selected = select_for_c14n(node, xpath);
        std::string text;
        xmlOutputBuffer* output = output_into(text);
        const int status =
            lib().xmlC14NDocSaveTo(node->doc, selected ? selected->nodesetval : nullptr, is_exclusive ? 1 : 0,
                                   kept_prefixes.data(), with_comments ? 1 : 0, output);
        lib().xmlOutputBufferClose(output);
        if (status < 0) return std::nullopt;
        return text;
    });
}

Value save_canonical(Self node, files::Path url, bool is_exclusive, bool with_comments, const Array* xpath,
                     const Array* prefixes) {
    const OrFalse<std::string> text =
        canonical(std::move(node), is_exclusive, with_comments, xpath, prefixes);
    return text && write_file(*String::make(url.text()), *text) ? Value(text->size()) : Value(false);
}

template <bool IsWaking>
void refuse_serialization(This self) {
    throw_new("Exception",
              fmt::format("{0}erialization of '{1}' is not allowed, unless {2}serialization methods are "
                          "implemented in a subclass",
                          IsWaking ? "Uns" : "S", self.object.cls().display_name(), IsWaking ? "un" : ""));
}

#define C14N_OPTIONS \
    "bool $exclusive = false, bool $withComments = false, ?array $xpath = null, ?array $nsPrefixes = null)"

constexpr Builtin kNodeMethods[] = {
    builtin<append_child>("appendChild(DOMNode $node)"),
    builtin<canonical>("tentative C14N(" C14N_OPTIONS ": string|false"),
    builtin<save_canonical>("tentative C14NFile(string $uri, " C14N_OPTIONS ": int|false"),
    builtin<clone_node>("cloneNode(bool $deep = false)"),
    builtin<line_number>("tentative getLineNo(): int"),
    builtin<node_path>("tentative getNodePath(): ?string"),
    builtin<has_attributes>("tentative hasAttributes(): bool"),
    builtin<has_children>("tentative hasChildNodes(): bool"),
    builtin<insert_before>("insertBefore(DOMNode $node, ?DOMNode $child = null)"),
    builtin<is_default_namespace>("tentative isDefaultNamespace(string $namespace): bool"),
    builtin<is_same_node>("tentative isSameNode(DOMNode $otherNode): bool"),
    builtin<is_equal_node>("isEqualNode(?DOMNode $otherNode): bool"),
    builtin<has_feature>("tentative isSupported(string $feature, string $version): bool"),
    builtin<look_up_uri>("tentative lookupNamespaceURI(?string $prefix): ?string"),
    builtin<look_up_prefix>("tentative lookupPrefix(string $namespace): ?string"),
    builtin<normalize>("tentative normalize(): void"),
    builtin<remove_child>("removeChild(DOMNode $child)"),
    builtin<replace_child>("replaceChild(DOMNode $node, DOMNode $child)"),
    builtin<contains_node>("contains(DOMNode|DOMNameSpaceNode|null $other): bool"),
    builtin<root_node>("getRootNode(?array $options = null): DOMNode"),
    builtin<compare_position>("compareDocumentPosition(DOMNode $other): int"),
    builtin<refuse_serialization<false>>("__sleep(): array"),
    builtin<refuse_serialization<true>>("__wakeup(): void"),
};

#undef C14N_OPTIONS

Value make_doctype(const String& name, const String& public_id, const String& system_id) {
    if (name.is_empty()) throw_argument_value_error(1, "must not be empty");
    const NodeRef placeholder = Document::make_placeholder();
    const NodeRef doctype = as_node(lib().xmlCreateIntSubset(
        placeholder->doc, xml_text(name), null_if_empty(&public_id), null_if_empty(&system_id)));
    detach(doctype);
    return object_for(doctype);
}

Value make_document(const String* uri, const String& root_name, NodeRef doctype) {
    if (doctype != nullptr && !Document::of(doctype).is_placeholder) throw_fault(Fault::WrongDocument);
    const NodeRef document = Document::adopt(lib().xmlNewDoc(nullptr));
    const NodeRef root =
        root_name.is_empty() ? nullptr : make_element(document->doc, root_name, null_if_empty(uri));
    if (doctype != nullptr) insert(document, doctype);
    if (root != nullptr) insert(document, root);
    return object_for(document);
}

constexpr Builtin kImplementationMethods[] = {
    builtin<has_feature>("tentative hasFeature(string $feature, string $version): bool"),
    builtin<make_doctype>(
        R"(createDocumentType(string $qualifiedName, string $publicId = "", string $systemId = ""))"),
    builtin<make_document>(
        R"(tentative createDocument(?string $namespace = null, string $qualifiedName = "", )"
        "?DOMDocumentType $doctype = null): DOMDocument"),
};

constexpr Builtin kParentInterface[] = {
    abstract_method("append(...$nodes): void"),
    abstract_method("prepend(...$nodes): void"),
    abstract_method("replaceChildren(...$nodes): void"),
};

constexpr Builtin kChildInterface[] = {
    abstract_method("remove(): void"),
    abstract_method("before(...$nodes): void"),
    abstract_method("after(...$nodes): void"),
    abstract_method("replaceWith(...$nodes): void"),
};

constexpr NativeLayout kNodeLayout = [] {
    NativeLayout layout = kLayoutOf<NodeState>;
    layout.finish_clone = NodeState::finish_clone;
    return layout;
}();

constexpr BuiltinClass kNodeClasses[] = {
    {.header = "final class DOMException extends Exception", .members = "public $code = 0;"},
    {.header = "interface DOMParentNode", .methods = kParentInterface},
    {.header = "interface DOMChildNode", .methods = kChildInterface},
    {.header = "class DOMImplementation", .methods = kImplementationMethods},
    {.header = "class DOMNode",
     .members =
         "const DOCUMENT_POSITION_DISCONNECTED = 1; const DOCUMENT_POSITION_PRECEDING = 2; "
         "const DOCUMENT_POSITION_FOLLOWING = 4; const DOCUMENT_POSITION_CONTAINS = 8; "
         "const DOCUMENT_POSITION_CONTAINED_BY = 16; const DOCUMENT_POSITION_IMPLEMENTATION_SPECIFIC = 32;",
     .methods = kNodeMethods,
     .native = &kNodeLayout},
    {.header = "class DOMDocumentType extends DOMNode"},
    {.header = "class DOMEntity extends DOMNode"},
};

} // namespace

void add_node_class(Library& library) {
    library.add(kNodeClasses);
}

} // namespace calf::dom
