// DOMElement and DOMAttr. To PHP, the declarations of namespaces are attributes too.
#include "library/dom/lists.h"
#include "library/dom/mutation.h"

namespace calf::dom {
namespace {

// An attribute, a declaration, or neither.
struct Attribute {
    explicit operator bool() const { return node != nullptr || declaration != nullptr; }

    xmlNode* node = nullptr;
    xmlNs* declaration = nullptr;
};

// An empty prefix is that of the default namespace.
xmlNs* find_declaration(const xmlNode* element, std::string_view prefix) {
    xmlNs* each = element->nsDef;
    while (each != nullptr && view_of(each->prefix) != prefix) {
        each = each->next;
    }
    return each;
}

// Null if the name has no prefix that is declared here.
xmlNs* namespace_in_name(xmlNode* element, std::string_view name) {
    const size_t colon = name.find(':');
    if (colon == std::string_view::npos) return nullptr;
    return lib().xmlSearchNs(element->doc, element, xml_text(std::string(name.substr(0, colon))));
}

Attribute find_by_name(xmlNode* element, std::string_view name) {
    const std::string_view local = name.substr(name.find(':') + 1);
    if (name == "xmlns" || name.starts_with("xmlns:")) {
        if (xmlNs* declaration = find_declaration(element, name == "xmlns" ? "" : local))
            return {nullptr, declaration};
    }
    const xmlNs* space = namespace_in_name(element, name);
    return {space != nullptr ? find_attribute(element, local, space->href)
                             : find_attribute(element, name, nullptr)};
}

Attribute find_in_namespace(xmlNode* element, const String* uri, std::string_view local) {
    if (uri != nullptr && uri->view() == kXmlnsUri) return {nullptr, find_declaration(element, local)};
    return {find_attribute(element, local, null_if_empty(uri))};
}

StringRef value_of(const Attribute& found) {
    if (found.declaration != nullptr) return String::make(view_of(found.declaration->href));
    return found.node != nullptr ? text_of(found.node) : String::empty();
}

Value object_of(xmlNode* element, const Attribute& found) {
    if (found.declaration == nullptr) return object_for(found.node);
    return make_namespace_node(element, string_or_null(found.declaration->prefix), value_of(found));
}

bool remove_found(xmlNode* element, const Attribute& found) {
    if (found.declaration != nullptr) remove_declaration(element, found.declaration);
    if (found.node != nullptr) detach(found.node);
    return static_cast<bool>(found);
}

StringRef get_attribute(Self element, std::string_view name) {
    return value_of(find_by_name(element, name));
}

StringRef get_attribute_ns(Self element, const String* uri, std::string_view local) {
    return value_of(find_in_namespace(element, uri, local));
}

Value get_attribute_node(Self element, std::string_view name) {
    const Attribute found = find_by_name(element, name);
    return found ? object_of(element, found) : Value(false);
}

Value get_attribute_node_ns(Self element, const String* uri, std::string_view local) {
    return object_of(element, find_in_namespace(element, uri, local));
}

bool has_attribute(Self element, std::string_view name) {
    return static_cast<bool>(find_by_name(element, name));
}

bool has_attribute_ns(Self element, const String* uri, std::string_view local) {
    return static_cast<bool>(find_in_namespace(element, uri, local));
}

bool remove_attribute(Self element, std::string_view name) {
    return remove_found(element, find_by_name(element, name));
}

void remove_attribute_ns(Self element, const String* uri, std::string_view local) {
    if (remove_found(element, find_in_namespace(element, uri, local))) return;
    xmlNs* declaration = find_declaration(element, local);
    if (declaration != nullptr && uri != nullptr && view_of(declaration->href) == uri->view())
        remove_declaration(element, declaration);
}

ArrayRef attribute_names(Self element) {
    ArrayRef names = Array::make();
    for (const xmlNs* each = element->nsDef; each != nullptr; each = each->next) {
        names->append(each->prefix != nullptr ? fmt::format("xmlns:{}", view_of(each->prefix)) : "xmlns");
    }
    for (const xmlNode* each = first_attribute(element); each != nullptr; each = each->next) {
        names->append(qualified_name(each));
    }
    return names;
}

Value set_by_name(Self element, const String& name, const String& value) {
    if (name.is_empty()) throw_argument_value_error(1, "must not be empty");
    if (!is_valid_name(name)) throw_fault(Fault::InvalidCharacter);
    if (find_by_name(element, name).declaration != nullptr) return false;
    if (name.view() == "xmlns") return lib().xmlNewNs(element, xml_text(value), nullptr) != nullptr;
    xmlNs* space = namespace_in_name(element, name);
    const char* local = name.c_str() + (space != nullptr ? name.view().find(':') + 1 : 0);
    return object_for(set_attribute(element, xml_text(local), space, value));
}

void declare_namespace(xmlNode* element, std::string_view prefix, const String& uri) {
    Document::of(element).prepare_change();
    if (xmlNs* old = find_declaration(element, prefix)) {
        lib().free_text(const_cast<xmlChar*>(std::exchange(old->href, lib().xmlStrdup(xml_text(uri)))));
    } else {
        lib().xmlNewNs(element, xml_text(uri), prefix.empty() ? nullptr : xml_text(std::string(prefix)));
    }
}

void set_in_namespace(Self element, const String* given_uri, const String& name, const String& value) {
    if (name.is_empty()) throw_argument_value_error(2, "must not be empty");
    const xmlChar* uri = null_if_empty(given_uri);
    const std::optional<QualifiedName> parts = QualifiedName::parse(name, uri);
    if (!parts) {
        refuse(element, Fault::Namespace);
    } else if (view_of(uri) == kXmlnsUri) {
        declare_namespace(element, parts->prefix.empty() ? "" : parts->local, value);
    } else {
        const bool is_new = uri != nullptr && lib().xmlSearchNsByHref(element->doc, element, uri) == nullptr;
        xmlNs* space = uri != nullptr ? prefixed_namespace(element, uri, parts->prefix) : nullptr;
        set_attribute(element, xml_text(parts->local), space, value);
        if (is_new) lib().xmlReconciliateNs(element->doc, element);
    }
}

Value set_attribute_node(Self element, NodeRef attribute) {
    if (attribute->doc != element->doc && !Document::of(attribute).is_placeholder)
        return refuse(element, Fault::WrongDocument);
    const xmlChar* uri = attribute->ns != nullptr ? attribute->ns->href : nullptr;
    const NodeRef old = find_attribute(element, view_of(attribute->name), uri);
    if (old == attribute) return {};
    if (old != nullptr) detach(old);
    insert(element, attribute);
    settle_namespaces(attribute);
    return object_for(old);
}

Value remove_attribute_node(Self element, NodeRef attribute) {
    if (attribute->parent != element) return refuse(element, Fault::NotFound);
    detach(attribute);
    return object_for(attribute);
}

bool toggle_attribute(Self element, const String& name, std::optional<bool> force) {
    if (!is_valid_name(name)) throw_fault(Fault::InvalidCharacter);
    const Attribute found = find_by_name(element, name);
    const bool is_wanted = force.value_or(!found);
    if (is_wanted && !found) set_by_name(element, name, *String::empty());
    if (!is_wanted) remove_found(element, found);
    return is_wanted;
}

void mark_id_node(Self element, NodeRef attribute, bool marks) {
    if (attribute == nullptr || attribute->parent != element) {
        refuse(element, Fault::NotFound);
        return;
    }
    Document::of(element).prepare_change();
    as_attribute(attribute)->atype = marks ? XML_ATTRIBUTE_ID : XML_ATTRIBUTE_CDATA;
}

void mark_id(Self element, std::string_view name, bool marks) {
    mark_id_node(element, find_by_name(element, name).node, marks);
}

void mark_id_ns(Self element, const String& uri, std::string_view local, bool marks) {
    mark_id_node(element, find_in_namespace(element, &uri, local).node, marks);
}

void construct_element(This self, const String& name, const String* value, const String& uri) {
    if (!is_valid_name(name)) throw_fault(Fault::InvalidCharacter);
    const NodeRef placeholder = Document::make_placeholder();
    const NodeRef element = make_element(placeholder->doc, name, null_if_empty(&uri));
    if (value != nullptr) set_text_with_references(element, *value);
    self.object.native<NodeState>().bind(element);
}

void construct_attribute(This self, const String& name, const String& value) {
    if (!is_valid_name(name)) throw_fault(Fault::InvalidCharacter);
    const NodeRef attribute = make_attribute(Document::make_placeholder()->doc, xml_text(name));
    set_text(attribute, value);
    self.object.native<NodeState>().bind(attribute);
}

bool is_id_attribute(Self attribute) {
    return is_id(attribute);
}

constexpr Builtin kElementMethods[] = {
    builtin<construct_element>(
        R"(__construct(string $qualifiedName, ?string $value = null, string $namespace = ""))"),
    builtin<get_attribute>("tentative getAttribute(string $qualifiedName): string"),
    builtin<attribute_names>("getAttributeNames(): array"),
    builtin<get_attribute_ns>("tentative getAttributeNS(?string $namespace, string $localName): string"),
    builtin<get_attribute_node>("getAttributeNode(string $qualifiedName)"),
    builtin<get_attribute_node_ns>("getAttributeNodeNS(?string $namespace, string $localName)"),
    builtin<elements_by_name>("tentative getElementsByTagName(string $qualifiedName): DOMNodeList"),
    builtin<elements_by_namespace>(
        "tentative getElementsByTagNameNS(?string $namespace, string $localName): DOMNodeList"),
    builtin<has_attribute>("tentative hasAttribute(string $qualifiedName): bool"),
    builtin<has_attribute_ns>("tentative hasAttributeNS(?string $namespace, string $localName): bool"),
    builtin<remove_attribute>("tentative removeAttribute(string $qualifiedName): bool"),
    builtin<remove_attribute_ns>("tentative removeAttributeNS(?string $namespace, string $localName): void"),
    builtin<remove_attribute_node>("removeAttributeNode(DOMAttr $attr)"),
    builtin<set_by_name>("setAttribute(string $qualifiedName, string $value)"),
    builtin<set_in_namespace>(
        "tentative setAttributeNS(?string $namespace, string $qualifiedName, string $value): void"),
    builtin<set_attribute_node>("setAttributeNode(DOMAttr $attr)"),
    builtin<set_attribute_node>("setAttributeNodeNS(DOMAttr $attr)"),
    builtin<mark_id>("tentative setIdAttribute(string $qualifiedName, bool $isId): void"),
    builtin<mark_id_ns>(
        "tentative setIdAttributeNS(string $namespace, string $qualifiedName, bool $isId): void"),
    builtin<mark_id_node>("tentative setIdAttributeNode(DOMAttr $attr, bool $isId): void"),
    builtin<toggle_attribute>("toggleAttribute(string $qualifiedName, ?bool $force = null): bool"),
    CALF_DOM_CHILD_METHODS,
    CALF_DOM_PARENT_METHODS,
    builtin<insert_adjacent_element>(
        "insertAdjacentElement(string $where, DOMElement $element): ?DOMElement"),
    builtin<insert_adjacent_text>("insertAdjacentText(string $where, string $data): void"),
};

constexpr Builtin kAttributeMethods[] = {
    builtin<construct_attribute>(R"(__construct(string $name, string $value = ""))"),
    builtin<is_id_attribute>("tentative isId(): bool"),
};

constexpr BuiltinClass kElementClasses[] = {
    {.header = "class DOMAttr extends DOMNode", .methods = kAttributeMethods},
    {.header = "class DOMElement extends DOMNode implements DOMParentNode, DOMChildNode",
     .methods = kElementMethods},
};

} // namespace

void add_element_classes(Library& library) {
    library.add(kElementClasses);
}

} // namespace calf::dom
