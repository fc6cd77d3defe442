#pragma once

#include "library/libxml/tree.h"
#include "runtime/binding/library.h"

// The objects that stand for nodes, and how built-ins take them.
namespace calf::dom {

using namespace libxml;

// The state of every DOMNode. A node has at most one object at a time.
class NodeState final : public NodeHolder {
public:
    NodeState() = default;
    // For `clone`, which goes on in finish_clone().
    NodeState(const NodeState& original) : NodeHolder(original) {}
    ~NodeState() override { bind(nullptr); }

    static void finish_clone(Object& copy, Object& original);

    xmlNode* held_node() const override { return node_; }
    void bind(const NodeRef& node);

    bool keeps_property(const String& name) const override;
    Value read_kept_property(const String& name) override;
    void write_kept_property(const String& name, const Value& value) override;
    void unset_kept_property(const String& name) override;
    ArrayRef debug_properties() override;

private:
    NodeRef node_;
};

// For the classes whose few properties can only be read.
class ReadOnlyProperties : public NativeState {
public:
    bool keeps_property(const String& name) const override;
    void write_kept_property(const String& name, const Value& value) override;
    void unset_kept_property(const String& name) override;
    ArrayRef debug_properties() override;

protected:
    virtual std::span<const std::string_view> property_names() const = 0;
};

[[noreturn]] void refuse_property(std::string_view action, const Object& object, const String& name);
// A dump leaves out objects, since each node leads to all the others.
Value as_dumped(Value value);

// Null for null.
Value object_for(xmlNode* node);
ObjectRef make_namespace_node(xmlNode* element, Value prefix, Value uri);
// Throws if its constructor has not run.
NodeRef node_of(const Object& object);

// The node of a method's object.
struct Self : NodeRef {};

// The codes of DOMException.
enum class Fault : uint8_t {
    IndexSize = 1,
    Hierarchy = 3,
    WrongDocument = 4,
    InvalidCharacter = 5,
    NoModification = 7,
    NotFound = 8,
    NotSupported = 9,
    InvalidState = 11,
    Syntax = 12,
    Namespace = 14,
};

[[noreturn]] void throw_fault(Fault fault);
// Throws, or warns and gives false if the node's document has strictErrorChecking off.
bool refuse(const xmlNode* node, Fault fault);

bool is_read_only(const xmlNode* node);
bool is_valid_name(const String& name);

struct QualifiedName {
    // Nothing if the name is malformed, or does not suit the namespace.
    static std::optional<QualifiedName> parse(const String& name, const xmlChar* uri);

    const xmlChar* prefix_or_null() const { return prefix.empty() ? nullptr : xml_text(prefix); }

    std::string prefix;
    std::string local;
};

inline constexpr std::string_view kXmlnsUri = "http://www.w3.org/2000/xmlns/";

// These serve constructors and DOMDocument alike. For a bad name they throw, or the first warns and gives
// null.
NodeRef make_element(xmlDoc* tree, const String& name, const xmlChar* uri);
NodeRef make_text_node(xmlDoc* tree, const String& text);
NodeRef make_comment(xmlDoc* tree, const String& text);
NodeRef make_cdata(xmlDoc* tree, const String& text);
NodeRef make_reference(xmlDoc* tree, const String& name);
NodeRef make_instruction(xmlDoc* tree, const String& name, const String& text);

void add_node_class(Library& library);
void add_element_classes(Library& library);
void add_text_classes(Library& library);
void add_document_classes(Library& library);
void add_list_classes(Library& library);
void add_xpath_class(Library& library);

} // namespace calf::dom

namespace calf::binding {

template <>
struct Unpack<dom::Self> : TakesNoSlot {
    static dom::Self from(Frame& frame, uint32_t /*at*/) { return {dom::node_of(frame.self.as_object())}; }
};

// Null for a null argument.
template <>
struct Unpack<libxml::NodeRef> : TakesSlot<may_be::kObject | kAbsent> {
    static libxml::NodeRef from(Frame& frame, uint32_t at) {
        const Value& given = frame.slots()[at];
        return given.is_object() ? dom::node_of(given.as_object()) : nullptr;
    }
};

} // namespace calf::binding
