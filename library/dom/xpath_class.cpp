// DOMXPath, and the namespace nodes that it can find.
#include <algorithm>
#include <list>

#include "library/dom/lists.h"
#include "library/libxml/session.h"
#include "library/libxml/xpath.h"
#include "runtime/calls/callbacks.h"
#include "runtime/model/upcalls.h"
#include "runtime/operations/conversions.h"

namespace calf::dom {
namespace {

constexpr std::string_view kPhpFunctionsUri = "http://php.net/xpath";

class NamespaceNode final : public ReadOnlyProperties {
public:
    Value read_kept_property(const String& property) override {
        if (element == nullptr) throw_fault(Fault::InvalidState);
        const std::string_view name = property;
        const std::string_view own_prefix = prefix.is_string() ? prefix.as_string().view() : "";
        if (name == "nodeName") return own_prefix.empty() ? "xmlns" : fmt::format("xmlns:{}", own_prefix);
        if (name == "nodeValue" || name == "namespaceURI") return uri;
        if (name == "nodeType") return static_cast<int>(XML_NAMESPACE_DECL);
        if (name == "prefix") return own_prefix;
        if (name == "localName") return own_prefix.empty() ? "xmlns" : own_prefix;
        if (name == "isConnected") return is_document(root_of(element));
        return object_for(name == "ownerDocument" ? as_node(element->doc) : static_cast<xmlNode*>(element));
    }

    NodeRef element;
    Value prefix;
    Value uri;

private:
    std::span<const std::string_view> property_names() const override {
        static constexpr std::string_view kNames[] = {
            "nodeName",     "nodeValue",   "nodeType",      "prefix",     "localName",
            "namespaceURI", "isConnected", "ownerDocument", "parentNode", "parentElement"};
        return kNames;
    }
};

ArrayRef objects_for(const XPathResult& result) {
    ArrayRef objects = Array::make(result.nodes.size());
    for (const FoundNode& found : result.nodes) {
        objects->append(found.is_namespace ? Value(make_namespace_node(found.node, found.prefix, found.uri))
                                           : object_for(found.node));
    }
    return objects;
}

// The PHP functions that one evaluation may call.
struct FunctionCalls {
    static xmlXPathFunction find(void* self, const xmlChar* name, const xmlChar* uri) {
        const auto& calls = *static_cast<FunctionCalls*>(self);
        const bool is_generic = view_of(uri) == kPhpFunctionsUri &&
                                (view_of(name) == "function" || view_of(name) == "functionString");
        bool is_known = false;
        guarded(
            [&] { is_known = uri != nullptr && calls.functions->find(key_of(view_of(uri), view_of(name))); });
        return is_generic || is_known ? call_from_xpath : nullptr;
    }

    static std::string key_of(std::string_view uri, std::string_view name) {
        return fmt::format("{} {}", uri, name);
    }

    static void call_from_xpath(xmlXPathParserContext* parser, int count) {
        auto& calls = *static_cast<FunctionCalls*>(parser->context->userData);
        if (!guarded([&] { calls.call(*parser, count); })) parser->error = XPATH_EXPR_ERROR;
    }

    void call(xmlXPathParserContext& parser, int count) {
        const std::string_view name = view_of(parser.context->function);
        const std::string_view uri = view_of(parser.context->functionURI);
        const bool is_generic = uri == kPhpFunctionsUri;
        std::vector<Value> arguments(count);
        for (int index = count - 1; index >= 0; --index) {
            arguments[index] = pop(parser, is_generic && name == "functionString");
        }
        if (is_generic && count == 0) throw_error("Function name must be passed as the first argument");
        const Value callback =
            is_generic ? allowed_callback(arguments[0]) : *functions->find(key_of(uri, name));
        const Value result =
            require_callback(callback).call(std::span(arguments).subspan(is_generic ? 1 : 0));
        lib().push_value(&parser, to_xpath(result));
    }

    static Value pop(xmlXPathParserContext& parser, bool as_text) {
        const Owned<xmlXPathObject> given(lib().pop_value(&parser), lib().xmlXPathFreeObject);
        if (!given) return {};
        if (given->type != XPATH_NODESET) return result_of(*given).scalar;
        if (as_text) return view_of(own_text(lib().xmlXPathCastToString(given.get())).get());
        return objects_for(result_of(*given));
    }

    Value allowed_callback(const Value& name) const {
        if (!name.is_string()) throw_type_error("Handler name must be a string");
        if (const Value* callback = functions->find(key_of(kPhpFunctionsUri, name.as_string())))
            return *callback;
        if (allows_all) return name;
        if (functions->is_empty()) throw_error("No callbacks were registered");
        throw_error(R"(No callback handler "{}" registered)", name.as_string());
    }

    xmlXPathObject* to_xpath(const Value& result) {
        if (result.is_bool()) return lib().xmlXPathNewBoolean(result.is_true() ? 1 : 0);
        if (!result.is_object()) return lib().xmlXPathNewString(xml_text(*to_string(result)));
        xmlNode* node = node_in(result.as_object());
        if (node == nullptr)
            throw_type_error(
                "Only objects that are instances of DOM nodes can be converted to an XPath expression");
        returned.emplace_back(root_of(node));
        locks.emplace_back(Document::of(node));
        return lib().xmlXPathNewNodeSet(node);
    }

    ArrayRef functions;
    bool allows_all;
    // libxml2 goes on with the nodes that a function returns.
    std::vector<NodeRef> returned;
    std::list<Document::Lock> locks;
};

class XPath final : public ReadOnlyProperties {
public:
    XPath() = default;
    XPath(const XPath&) = delete;

    void construct(NodeRef document, bool sees_declared_prefixes) {
        document_ = std::move(document);
        document_object_ = object_for(document_);
        sees_declared_prefixes_ = sees_declared_prefixes;
    }

    template <bool GivesScalars>
    Value search(Frame& frame, const String& expression, NodeRef context, bool sees_declared_prefixes) {
        if (document_ == nullptr) throw_error("Invalid XPath Context");
        if (context == nullptr) context = lib().xmlDocGetRootElement(document_->doc);
        if (context == nullptr) context = document_;
        if (context->doc != document_->doc) throw_error("Node from wrong document");
        FunctionCalls calls{functions_, allows_all_functions_};
        const std::optional<XPathResult> result =
            evaluate_xpath({.context = context,
                            .prefixes = prefixes_,
                            .sees_declared_prefixes =
                                frame.argument_count > 2 ? sees_declared_prefixes : sees_declared_prefixes_,
                            .find_function = FunctionCalls::find,
                            .functions = &calls},
                           expression);
        if (!result) return false;
        return GivesScalars && result->scalar.is_set() ? result->scalar
                                                       : make_result_list(objects_for(*result));
    }

    bool register_namespace(const String& prefix, const String& uri) {
        if (prefix.is_empty()) return false;
        prefixes_[prefix.c_str()] = uri.c_str();
        return true;
    }

    void register_functions(const Value& restriction) {
        allows_all_functions_ = restriction.is_null();
        if (restriction.is_null()) return;
        const ArrayRef listed =
            restriction.is_array() ? ArrayRef(restriction.as_array()) : Array::list_of({restriction});
        for (const auto [key, callback] : *listed) {
            const StringRef name = key.is_string() ? StringRef(key.as_string()) : to_string(callback);
            require_callback(callback.deref());
            Array::separate(functions_).set(FunctionCalls::key_of(kPhpFunctionsUri, *name), callback.deref());
        }
    }

    void register_function(std::string_view uri, const String& name, const Value& callback) {
        if (uri == kPhpFunctionsUri)
            throw_argument_value_error(1, R"(must not be "{}" because it is reserved by PHP)", uri);
        if (lib().xmlValidateNCName(xml_text(name), 0) != 0)
            throw_argument_value_error(2, "must be a valid callback name");
        Array::separate(functions_).set(FunctionCalls::key_of(uri, name), callback);
    }

    Value read_kept_property(const String& name) override {
        return name.view() == "document" ? object_for(document_) : Value(sees_declared_prefixes_);
    }

    void write_kept_property(const String& name, const Value& value) override {
        if (name.view() == "document") ReadOnlyProperties::write_kept_property(name, value);
        sees_declared_prefixes_ = to_bool(value);
    }

    void visit_children(ChildVisitor& visitor) override {
        visitor.visit(document_object_);
        visitor.visit(functions_);
    }

private:
    std::span<const std::string_view> property_names() const override {
        static constexpr std::string_view kNames[] = {"document", "registerNodeNamespaces"};
        return kNames;
    }

    NodeRef document_;
    Value document_object_; // So that the nodes which are found have the same one.
    Prefixes prefixes_;
    ArrayRef functions_ = Array::empty();
    bool allows_all_functions_ = false;
    bool sees_declared_prefixes_ = true;
};

// XPath has no escapes, so a text with both kinds of quote is put together from pieces.
std::string quote_for_xpath(std::string_view text) {
    if (text.find('\'') == std::string_view::npos) return fmt::format("'{}'", text);
    if (text.find('"') == std::string_view::npos) return fmt::format("\"{}\"", text);
    std::string call = "concat(";
    while (!text.empty()) {
        const size_t single = std::min(text.find('\''), text.size());
        const size_t twofold = std::min(text.find('"'), text.size());
        const size_t size = std::max(single, twofold);
        call += fmt::format("{0}{1}{0},", single > twofold ? '\'' : '"', text.substr(0, size));
        text.remove_prefix(size);
    }
    call.back() = ')';
    return call;
}

#define SEARCH "(string $expression, ?DOMNode $contextNode = null, bool $registerNodeNS = true): mixed"

constexpr Builtin kXPathMethods[] = {
    builtin<&XPath::construct>("__construct(DOMDocument $document, bool $registerNodeNS = true)"),
    builtin<&XPath::search<true>>("tentative evaluate" SEARCH),
    builtin<&XPath::search<false>>("tentative query" SEARCH),
    builtin<&XPath::register_namespace>(
        "tentative registerNamespace(string $prefix, string $namespace): bool"),
    builtin<&XPath::register_functions>(
        "tentative registerPhpFunctions(array|string|null $restrict = null): void"),
    builtin<&XPath::register_function>(
        "registerPhpFunctionNS(string $namespaceURI, string $name, callable $callable): void"),
    builtin<quote_for_xpath>("static quote(string $str): string"),
};

#undef SEARCH

constexpr BuiltinClass kXPathClasses[] = {
    {.header = "class DOMNameSpaceNode",
     .native = &kLayoutOf<NamespaceNode>,
     .flags = BuiltinClass::kNotSerializable},
    {.header = "class DOMXPath",
     .methods = kXPathMethods,
     .native = &kLayoutOf<XPath>,
     .flags = BuiltinClass::kNotSerializable},
};

} // namespace

ObjectRef make_namespace_node(xmlNode* element, Value prefix, Value uri) {
    ObjectRef made = instantiate_builtin("DOMNameSpaceNode");
    auto& state = made->native<NamespaceNode>();
    state.element = element;
    state.prefix = std::move(prefix);
    state.uri = std::move(uri);
    return made;
}

void add_xpath_class(Library& library) {
    library.add(kXPathClasses);
}

} // namespace calf::dom
