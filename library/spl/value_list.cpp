#include "library/spl/value_list.h"

#include <utility>

namespace calf::spl {

ValueList::Cursor::Cursor(ValueList& list) : list_(&list) {
    list.cursors_.push_back(this);
}

ValueList::Cursor::~Cursor() {
    if (list_ != nullptr) std::erase(list_->cursors_, this);
}

void ValueList::Cursor::move_to(Node* node) {
    node_ = node;
    is_on_removed_ = false;
    previous_ = next_ = nullptr;
}

void ValueList::Cursor::step(bool backwards) {
    if (node_ != nullptr) {
        move_to(backwards ? node_->previous : node_->next);
    } else {
        move_to(backwards ? previous_ : next_);
    }
}

void ValueList::Cursor::note_removal(const Node& removed, bool can_go_on) {
    if (previous_ == &removed) previous_ = removed.previous;
    if (next_ == &removed) next_ = removed.next;
    if (node_ != &removed) return;
    node_ = nullptr;
    is_on_removed_ = true;
    if (!can_go_on) return;
    previous_ = removed.previous;
    next_ = removed.next;
}

// Delegating makes the destructor run if an allocation fails half way.
ValueList::ValueList(const ValueList& original) : ValueList() {
    for (const Node* node = original.first_; node != nullptr; node = node->next) {
        insert_before(nullptr, node->value);
    }
}

ValueList::~ValueList() {
    clear();
    for (Cursor* cursor : cursors_) {
        cursor->list_ = nullptr;
    }
}

ValueList::Node& ValueList::at(int64_t index) const {
    const bool from_end = index > size_ / 2;
    Node* node = from_end ? last_ : first_;
    for (int64_t steps = from_end ? size_ - 1 - index : index; steps > 0; --steps) {
        node = from_end ? node->previous : node->next;
    }
    return *node;
}

ArrayRef ValueList::to_array() const {
    ArrayRef array = Array::make(static_cast<size_t>(size_));
    for (const Node* node = first_; node != nullptr; node = node->next) {
        array->append(node->value);
    }
    return array;
}

void ValueList::insert_before(Node* successor, Value value) {
    Node*& link_back = successor != nullptr ? successor->previous : last_;
    Node*& link_forward = link_back != nullptr ? link_back->next : first_;
    link_forward = new Node{std::move(value), link_back, successor};
    link_back = link_forward;
    ++size_;
}

Value ValueList::remove(Node& node, bool cursors_go_on) {
    for (Cursor* cursor : cursors_) {
        cursor->note_removal(node, cursors_go_on);
    }
    (node.previous != nullptr ? node.previous->next : first_) = node.next;
    (node.next != nullptr ? node.next->previous : last_) = node.previous;
    --size_;
    Value value = std::move(node.value);
    delete &node;
    return value;
}

void ValueList::clear() {
    while (last_ != nullptr) {
        remove(*last_, false);
    }
}

void ValueList::visit_children(ChildVisitor& visitor) {
    for (Node* node = first_; node != nullptr; node = node->next) {
        visitor.visit(node->value);
    }
}

} // namespace calf::spl
