#include "library/dom/lists.h"

#include "library/core/internal_iterator.h"
#include "runtime/classes/instances.h"
#include "runtime/model/upcalls.h"
#include "runtime/operations/conversions.h"

namespace calf::dom {
namespace {

class NodeList final : public ReadOnlyProperties {
public:
    enum class Kind : uint8_t { Results, Children, Elements, Attributes, Entities };

    NodeList() = default;
    NodeList(const NodeList&) = delete;

    static Value make(Kind kind, xmlNode* owner, StringRef name = nullptr, StringRef uri = nullptr) {
        const bool is_map = kind == Kind::Attributes || kind == Kind::Entities;
        const ObjectRef made = instantiate_builtin(is_map ? "DOMNamedNodeMap" : "DOMNodeList");
        auto& list = made->native<NodeList>();
        list.kind_ = kind;
        list.owner_ = owner;
        list.name_ = std::move(name);
        list.uri_ = std::move(uri);
        return made;
    }

    void set_results(ArrayRef objects) { results_ = std::move(objects); }
    void visit_children(ChildVisitor& visitor) override { visitor.visit(results_); }

    bool is_map() const { return kind_ == Kind::Attributes || kind_ == Kind::Entities; }
    // A foreach over these goes from each node to its neighbour, and over the others by position.
    bool is_chain() const { return kind_ == Kind::Children || kind_ == Kind::Attributes; }

    int64_t count() {
        if (kind_ == Kind::Results) return results_ ? results_->size() : 0;
        forget_if_changed();
        if (known_.count < 0) {
            known_.count = 0;
            for (xmlNode* node = after(nullptr); node != nullptr; node = after(node)) {
                ++known_.count;
            }
        }
        return known_.count;
    }

    Value item(int64_t index) {
        if (index < 0) return {};
        if (kind_ == Kind::Results) return index < count() ? *results_->find(index) : Value();
        forget_if_changed();
        const bool steps_back = is_chain() && known_.node != nullptr && index > known_.index / 2;
        for (; steps_back && index < known_.index; --known_.index) {
            known_.node = known_.node->prev;
        }
        if (known_.node == nullptr || index < known_.index) {
            known_.node = after(nullptr);
            known_.index = 0;
        }
        for (; known_.node != nullptr && known_.index < index; ++known_.index) {
            known_.node = after(known_.node);
        }
        return object_for(known_.node);
    }

    Value map_item(int64_t index) {
        if (index < 0 || index > INT_MAX) throw_argument_value_error(1, "must be between 0 and {}", INT_MAX);
        return item(index);
    }

    Value named_item(std::string_view name) const {
        xmlNode* node = after(nullptr);
        while (node != nullptr && view_of(node->name) != name) {
            node = after(node);
        }
        return object_for(node);
    }

    Value namespaced_item(const String* uri, std::string_view name) const {
        return kind_ == Kind::Attributes ? object_for(find_attribute(owner_, name, xml_text(uri)))
                                         : named_item(name);
    }

    ObjectRef make_iterator() { return make_internal_iterator(iterate(false)); }
    Ref<ObjectIterator> iterate(bool by_reference) override;

    std::optional<Value> read_element(const Value* offset) override {
        if (offset == nullptr) throw_error("Cannot access {} without offset", object().cls().display_name());
        const bool is_name = offset->is_string() && parse_numeric(offset->as_string()).is_null();
        if (is_name) return is_map() ? named_item(offset->as_string()) : Value();
        return item(to_int(*offset));
    }

    std::optional<bool> has_element(const Value& offset, bool /*non_empty*/) override {
        return read_element(&offset)->is_set();
    }

    Value read_kept_property(const String& /*name*/) override { return count(); }

private:
    // So that a loop over the positions takes linear time.
    struct Known {
        NodeRef document;
        uint64_t revision = 0;
        int64_t count = -1;
        int64_t index = 0;
        xmlNode* node = nullptr;
    };

    std::span<const std::string_view> property_names() const override {
        static constexpr std::string_view kNames[] = {"length"};
        return kNames;
    }

    void forget_if_changed() {
        const Document& document = Document::of(owner_);
        if (known_.document != document.node || known_.revision != document.revision())
            known_ = {document.node, document.revision()};
    }

    bool is_wanted(const xmlNode* node) const {
        if (kind_ == Kind::Entities) return node->type == XML_ENTITY_DECL;
        if (kind_ != Kind::Elements) return true;
        if (!is_element(node) || (name_->view() != "*" && name_->view() != view_of(node->name))) return false;
        return !uri_ || uri_->view() == "*" || uri_->view() == view_of(node->ns ? node->ns->href : nullptr);
    }

    // With null, the first.
    xmlNode* after(xmlNode* node) const {
        do {
            node = step(node);
        } while (node != nullptr && !is_wanted(node));
        return node;
    }

    xmlNode* step(xmlNode* node) const {
        if (node != nullptr) return kind_ == Kind::Elements ? next_in_order(node, owner_) : node->next;
        if (kind_ == Kind::Results) return nullptr;
        if (kind_ == Kind::Attributes) return first_attribute(owner_);
        return kind_ == Kind::Entities ? owner_->children : first_child(owner_);
    }

    Kind kind_ = Kind::Results;
    NodeRef owner_;
    StringRef name_;
    StringRef uri_; // Null for any.
    ArrayRef results_;
    Known known_;
};

class NodeListIterator final : public ObjectIterator {
public:
    explicit NodeListIterator(Object& list) : list_(list) { rewind(); }

    void rewind() override {
        index_ = 0;
        current_ = list().item(0);
    }
    bool valid() override { return current_.is_set(); }
    Value current() override { return current_; }
    Value key() override {
        if (!list().is_map()) return index_;
        return valid() ? Value(view_of(node_of(current_.as_object())->name)) : Value();
    }
    void next() override {
        if (!valid()) return;
        ++index_;
        current_ = list().is_chain() ? object_for(node_of(current_.as_object())->next) : list().item(index_);
    }

    void visit_children(ChildVisitor& visitor) override {
        visitor.visit(list_);
        visitor.visit(current_);
    }

private:
    NodeList& list() const { return list_->native<NodeList>(); }

    ObjectRef list_;
    Value current_;
    int64_t index_ = 0;
};

Ref<ObjectIterator> NodeList::iterate(bool by_reference) {
    if (by_reference) throw_error("An iterator cannot be used with foreach by reference");
    return make_cell<NodeListIterator>(object());
}

constexpr Builtin kListMethods[] = {
    builtin<&NodeList::count>("tentative count(): int"),
    builtin<&NodeList::make_iterator>("getIterator(): Iterator"),
    builtin<&NodeList::item>("item(int $index)"),
};

constexpr Builtin kMapMethods[] = {
    builtin<&NodeList::named_item>("tentative getNamedItem(string $qualifiedName): ?DOMNode"),
    builtin<&NodeList::namespaced_item>(
        "tentative getNamedItemNS(?string $namespace, string $localName): ?DOMNode"),
    builtin<&NodeList::map_item>("tentative item(int $index): ?DOMNode"),
    builtin<&NodeList::count>("tentative count(): int"),
    builtin<&NodeList::make_iterator>("getIterator(): Iterator"),
};

constexpr BuiltinClass kListClasses[] = {
    {.header = "class DOMNodeList implements IteratorAggregate, Countable",
     .methods = kListMethods,
     .native = &kLayoutOf<NodeList>},
    {.header = "class DOMNamedNodeMap implements IteratorAggregate, Countable",
     .methods = kMapMethods,
     .native = &kLayoutOf<NodeList>},
};

} // namespace

Value make_child_list(xmlNode* parent) {
    return NodeList::make(NodeList::Kind::Children, parent);
}

Value make_attribute_map(xmlNode* element) {
    return is_element(element) ? NodeList::make(NodeList::Kind::Attributes, element) : Value();
}

Value make_entity_map(xmlNode* doctype) {
    return NodeList::make(NodeList::Kind::Entities, doctype);
}

Value make_result_list(ArrayRef objects) {
    Value list = NodeList::make(NodeList::Kind::Results, nullptr);
    list.as_object().native<NodeList>().set_results(std::move(objects));
    return list;
}

Value elements_by_name(Self root, const String& name) {
    return NodeList::make(NodeList::Kind::Elements, root, name);
}

Value elements_by_namespace(Self root, const String* uri, const String& name) {
    return NodeList::make(NodeList::Kind::Elements, root, name,
                          uri != nullptr ? StringRef(*uri) : String::empty());
}

void add_list_classes(Library& library) {
    library.add(kListClasses);
}

} // namespace calf::dom
