// The functions of SimpleXML, and the methods of SimpleXMLElement.
#include "library/libxml/parsing.h"
#include "library/libxml/saving.h"
#include "library/simplexml/element.h"
#include "library/standard/files/arguments.h"
#include "runtime/binding/library.h"
#include "runtime/classes/class_table.h"

namespace calf {
namespace simplexml {
namespace {

Element& element_of(This self) {
    return self.object.native<Element>();
}

// Null if the list is empty.
xmlNode* first_of(This self) {
    return element_of(self).selected().first();
}

const Class& class_argument(const String* name) {
    const Class& base = builtin_class("SimpleXMLElement");
    const Class* cls = name != nullptr ? load_class(*name) : &base;
    if (cls == nullptr || !cls->is_subtype_of(base))
        throw_argument_type_error(2, "must be a class name derived from SimpleXMLElement or null, {} given",
                                  *name);
    return *cls;
}

// The root element, or null.
NodeRef parse_root(const String& source, bool is_file, int options) {
    const SessionOptions session{.style = SessionOptions::Style::Verbose, .parser_options = options};
    if (is_file && source.view().find('\0') != std::string_view::npos)
        throw_argument_value_error(1, "must not contain any null bytes");
    const NodeRef document = is_file ? parse_file(source, Markup::Xml, session)
                                     : parse_document(source, nullptr, Markup::Xml, session);
    return document != nullptr ? lib().xmlDocGetRootElement(document->doc) : nullptr;
}

template <bool IsFile>
Value load(const String& source, const String* class_name, int64_t options, const String& space,
           bool is_prefix) {
    const Class& cls = class_argument(class_name);
    const NodeRef root = parse_root(source, IsFile, parser_options(options, 3));
    if (root == nullptr) return false;
    return Element::make(cls, {.node = root, .filter = NamespaceFilter::of(&space, is_prefix)});
}

void construct(This self, const String& source, int64_t options, bool is_file, const String& space,
               bool is_prefix) {
    const NodeRef root = parse_root(source, is_file, parser_options(options, 2));
    if (root == nullptr) throw_new("Exception", "String could not be parsed as XML");
    element_of(self).select({.node = root, .filter = NamespaceFilter::of(&space, is_prefix)});
}

Value import_dom(Object& object, const String* class_name) {
    const Class& cls = class_argument(class_name);
    xmlNode* node = node_in(object);
    if (node == nullptr) throw_argument_type_error(1, "must be a valid XML node");
    if (Document::of(node).is_placeholder) {
        function_warning("Imported Node must have associated Document");
        return {};
    }
    if (is_document(node)) node = lib().xmlDocGetRootElement(node->doc);
    if (is_element(node)) return Element::make(cls, {node});
    function_warning("Invalid Nodetype to import");
    return {};
}

Value xpath(This self, const String& expression) {
    const Element& element = element_of(self);
    xmlNode* context = element.selected().kind != Selection::Kind::Attributes ? first_of(self) : nullptr;
    if (context == nullptr) return {};
    const std::optional<XPathResult> result = evaluate_xpath({context, element.prefixes}, expression);
    if (!result) return false;
    ArrayRef found = Array::make();
    for (const FoundNode& each : result->nodes) {
        xmlNode* node = is_text(each.node) ? each.node->parent : static_cast<xmlNode*>(each.node);
        if (node == nullptr || each.is_namespace || is_document(node)) continue;
        if (is_attribute(node) && node->parent != nullptr) {
            const NamespaceFilter filter{node->ns != nullptr ? String::make(view_of(node->ns->href))
                                                             : nullptr};
            found->append(element.make(
                {node->parent, Selection::Kind::Attributes, String::make(view_of(node->name)), filter}));
        } else {
            found->append(element.make({node}));
        }
    }
    return found;
}

bool register_prefix(This self, const String& prefix, const String& uri) {
    if (prefix.is_empty()) return false;
    element_of(self).prefixes[prefix.c_str()] = uri.c_str();
    return true;
}

Value as_xml(This self, std::optional<files::Path> url) {
    const NodeRef node = first_of(self);
    if (node == nullptr) return false;
    const bool is_root = node->parent != nullptr && is_document(node->parent);
    const std::optional<std::string> text = save_xml(is_root ? node->parent : static_cast<xmlNode*>(node), 0);
    if (!text) return false;
    return url ? Value(write_file(*String::make(url->text()), *text)) : Value(*text);
}

void note_namespace(Array& found, const xmlNs* space) {
    if (space != nullptr && found.find(view_of(space->prefix)) == nullptr)
        found.set(view_of(space->prefix), view_of(space->href));
}

ArrayRef used_namespaces(This self, bool is_recursive) {
    ArrayRef found = Array::make();
    xmlNode* root = first_of(self);
    for (xmlNode* node = root; node != nullptr; node = is_recursive ? next_in_order(node, root) : nullptr) {
        note_namespace(*found, namespace_of(node));
        for (const xmlNode* each = first_attribute(node); each != nullptr; each = each->next) {
            note_namespace(*found, each->ns);
        }
    }
    return found;
}

Value declared_namespaces(This self, bool is_recursive, bool from_root) {
    xmlNode* root = element_of(self).selected().node;
    if (from_root) root = lib().xmlDocGetRootElement(root->doc);
    if (root == nullptr) return false;
    ArrayRef found = Array::make();
    for (xmlNode* node = root; node != nullptr; node = is_recursive ? next_in_order(node, root) : nullptr) {
        for (const xmlNs* each = is_element(node) ? node->nsDef : nullptr; each != nullptr;
             each = each->next) {
            note_namespace(*found, each);
        }
    }
    return found;
}

template <Selection::Kind Members>
Value members(This self, const String* space, bool is_prefix) {
    xmlNode* node =
        element_of(self).selected().kind != Selection::Kind::Attributes ? first_of(self) : nullptr;
    if (node == nullptr) return {};
    return element_of(self).make({node, Members, nullptr, NamespaceFilter::of(space, is_prefix)});
}

struct SplitName {
    explicit SplitName(std::string_view name)
        : prefix(name.substr(0, name.find(':') == std::string_view::npos ? 0 : name.find(':'))),
          local(name.substr(name.find(':') + 1)) {}

    std::string prefix;
    std::string local;
};

Value add_element(This self, const String& name, const String* value, const String* uri) {
    if (name.is_empty()) throw_argument_value_error(1, "must not be empty");
    if (element_of(self).selected().kind == Selection::Kind::Attributes) {
        function_warning("Cannot add element to attributes");
        return {};
    }
    xmlNode* parent = first_of(self);
    if (!is_element(parent)) {
        function_warning("Cannot add child. Parent is not a permanent member of the XML tree");
        return {};
    }
    const SplitName parts(name);
    const xmlChar* prefix = parts.prefix.empty() ? nullptr : xml_text(parts.prefix);
    const NodeRef child = add_child(parent, xml_text(parts.local));
    if (uri != nullptr) {
        xmlNs* space =
            uri->is_empty() ? nullptr : lib().xmlSearchNsByHref(parent->doc, parent, xml_text(uri));
        if (space == nullptr) space = lib().xmlNewNs(child, xml_text(uri), prefix);
        child->ns = uri->is_empty() ? nullptr : space;
    }
    if (value != nullptr) set_text_with_references(child, *value);
    return element_of(self).make(
        {.node = child, .filter = NamespaceFilter::of(String::make(parts.prefix).get(), true)});
}

void add_attribute(This self, const String& name, const String& value, const String* given_uri) {
    if (name.is_empty()) throw_argument_value_error(1, "must not be empty");
    xmlNode* owner = first_of(self);
    if (owner != nullptr && !is_element(owner)) owner = owner->parent;
    if (!is_element(owner)) return function_warning("Unable to locate parent Element");
    const SplitName parts(name);
    const xmlChar* uri = null_if_empty(given_uri);
    if (uri != nullptr && parts.prefix.empty())
        return function_warning("Attribute requires prefix for namespace");
    if (find_attribute(owner, parts.local, uri) != nullptr)
        return function_warning("Attribute already exists");
    set_attribute(owner, xml_text(parts.local),
                  uri != nullptr ? prefixed_namespace(owner, uri, parts.prefix) : nullptr, value);
}

std::string_view name_of(This self) {
    const xmlNode* node = first_of(self);
    return node != nullptr ? view_of(node->name) : "";
}

ArrayRef debug_info(This self) {
    return element_of(self).list_members(true);
}

int64_t count_members(This self) {
    return element_of(self).selected().count();
}

void rewind(This self) {
    element_of(self).cursor = element_of(self).selected().after(nullptr);
}

bool valid(This self) {
    return element_of(self).cursor != nullptr;
}

xmlNode* cursor_of(This self) {
    if (!valid(self)) throw_error("Iterator not initialized or already consumed");
    return element_of(self).cursor;
}

Value current(This self) {
    return element_of(self).make_single(cursor_of(self));
}

std::string_view key(This self) {
    return view_of(cursor_of(self)->name);
}

void next(This self) {
    if (valid(self)) element_of(self).cursor = element_of(self).selected().after(cursor_of(self));
}

bool has_children(This self) {
    return valid(self) && is_element(cursor_of(self)) &&
           lib().xmlFirstElementChild(cursor_of(self)) != nullptr;
}

Value get_children(This self) {
    return valid(self) && is_element(cursor_of(self)) ? current(self) : Value();
}

#define CLASS_NAME R"(?string $class_name = "SimpleXMLElement")"
#define LOAD_OPTIONS                                                                                 \
    CLASS_NAME R"(, int $options = 0, string $namespace_or_prefix = "", bool $is_prefix = false): )" \
               "SimpleXMLElement|false"
#define FILTER "(?string $namespaceOrPrefix = null, bool $isPrefix = false): ?SimpleXMLElement"

constexpr Builtin kFunctions[] = {
    builtin<load<true>>("simplexml_load_file(string $filename, " LOAD_OPTIONS),
    builtin<load<false>>("simplexml_load_string(string $data, " LOAD_OPTIONS),
    builtin<import_dom>("simplexml_import_dom(object $node, " CLASS_NAME "): ?SimpleXMLElement"),
};

constexpr Builtin kMethods[] = {
    builtin<xpath>("tentative xpath(string $expression): array|false|null"),
    builtin<register_prefix>("tentative registerXPathNamespace(string $prefix, string $namespace): bool"),
    builtin<as_xml>("tentative asXML(?string $filename = null): string|bool"),
    builtin<as_xml>("tentative saveXML(?string $filename = null): string|bool"),
    builtin<used_namespaces>("tentative getNamespaces(bool $recursive = false): array"),
    builtin<declared_namespaces>(
        "tentative getDocNamespaces(bool $recursive = false, bool $fromRoot = true): array|false"),
    builtin<members<Selection::Kind::Children>>("tentative children" FILTER),
    builtin<members<Selection::Kind::Attributes>>("tentative attributes" FILTER),
    builtin<construct>("__construct(string $data, int $options = 0, bool $dataIsURL = false, "
                       R"(string $namespaceOrPrefix = "", bool $isPrefix = false))"),
    builtin<add_element>("tentative addChild(string $qualifiedName, ?string $value = null, "
                         "?string $namespace = null): ?SimpleXMLElement"),
    builtin<add_attribute>(
        "tentative addAttribute(string $qualifiedName, string $value, ?string $namespace = null): void"),
    builtin<name_of>("tentative getName(): string"),
    builtin<&Element::numeric_text>("__toString(): string"),
    builtin<debug_info>("__debugInfo(): ?array"),
    builtin<count_members>("tentative count(): int"),
    builtin<rewind>("tentative rewind(): void"),
    builtin<valid>("tentative valid(): bool"),
    builtin<current>("tentative current(): SimpleXMLElement"),
    builtin<key>("tentative key(): string"),
    builtin<next>("tentative next(): void"),
    builtin<has_children>("tentative hasChildren(): bool"),
    builtin<get_children>("tentative getChildren(): ?SimpleXMLElement"),
};

#undef CLASS_NAME
#undef LOAD_OPTIONS
#undef FILTER

constexpr BuiltinClass kClasses[] = {
    {.header = "class SimpleXMLElement implements Stringable, Countable, RecursiveIterator",
     .methods = kMethods,
     .native = &kLayoutOf<Element>,
     .flags = BuiltinClass::kNotSerializable},
    {.header = "class SimpleXMLIterator extends SimpleXMLElement"},
};

} // namespace
} // namespace simplexml

void add_simplexml_builtins(Library& library) {
    library.add("XML", simplexml::kFunctions);
    library.add(simplexml::kClasses);
}

} // namespace calf
