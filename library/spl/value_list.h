#pragma once

#include <cstdint>
#include <vector>

#include "runtime/values/array.h"
#include "runtime/values/internal_cell.h"

namespace calf::spl {

// A doubly linked list of values, with cursors that survive the removal of their element.
class ValueList {
public:
    struct Node {
        Value value;
        Node* previous;
        Node* next;

        static void* operator new(size_t size) { return heap().allocate(size); }
        static void operator delete(void* memory, size_t size) { heap().free(memory, size); }
    };

    class Cursor {
    public:
        explicit Cursor(ValueList& list);
        Cursor(const Cursor&) = delete;
        ~Cursor();

        // Still true just after the element under the cursor was removed.
        bool is_valid() const { return node_ != nullptr || is_on_removed_; }
        // Null if the cursor is not on an element.
        Node* node() const { return node_; }
        void move_to(Node* node);
        void step(bool backwards);

    private:
        friend class ValueList;

        void note_removal(const Node& removed, bool can_go_on);

        ValueList* list_; // Null once the list is gone.
        Node* node_ = nullptr;
        bool is_on_removed_ = false;
        // The neighbours of the removed element.
        Node* previous_ = nullptr;
        Node* next_ = nullptr;
    };

    ValueList() = default;
    ValueList(const ValueList& original);
    ~ValueList();

    int64_t size() const { return size_; }
    Node* first() const { return first_; }
    Node* last() const { return last_; }
    // `index` is in range.
    Node& at(int64_t index) const;
    ArrayRef to_array() const;

    // At the end if `successor` is null.
    void insert_before(Node* successor, Value value);
    // A cursor on the node goes on from its neighbours if `cursors_go_on`, and else ends with its next step.
    Value remove(Node& node, bool cursors_go_on);
    void clear();

    void visit_children(ChildVisitor& visitor);

private:
    Node* first_ = nullptr;
    Node* last_ = nullptr;
    int64_t size_ = 0;
    std::vector<Cursor*> cursors_;
};

} // namespace calf::spl
