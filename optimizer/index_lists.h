#pragma once

#include <cstdint>

#include "optimizer/operands.h"

namespace calf {

// A list of indexes for each of many keys, newest first, in two blocks however many lists there are.
class IndexLists {
    struct Node {
        uint32_t value;
        uint32_t next;
    };
    using Nodes = SmallVector<Node, 64>;

public:
    // A position in one list, and the rest of that list as a range.
    class List {
    public:
        List(const Nodes& nodes, uint32_t node) : nodes_(&nodes), node_(node) {}
        bool is_empty() const { return node_ == kNoIndex; }
        uint32_t operator*() const { return (*nodes_)[node_].value; }
        void operator++() { node_ = (*nodes_)[node_].next; }
        bool operator==(const List&) const = default;
        List begin() const { return *this; }
        List end() const { return {*nodes_, kNoIndex}; }

    private:
        const Nodes* nodes_;
        uint32_t node_;
    };

    explicit IndexLists(size_t key_count = 0) : heads_(key_count, kNoIndex) {}

    void add_keys(size_t count) { heads_.resize(heads_.size() + count, kNoIndex); }
    List operator[](uint32_t key) const { return {nodes_, heads_[key]}; }
    size_t total_size() const { return nodes_.size(); }

    // Does nothing, and returns false, if `value` is already the key's newest.
    bool add(uint32_t key, uint32_t value) {
        uint32_t& head = heads_[key];
        if (head != kNoIndex && nodes_[head].value == value) return false;
        nodes_.push_back({value, head});
        head = nodes_.size() - 1;
        return true;
    }

private:
    Indexes heads_;
    Nodes nodes_;
};

} // namespace calf
