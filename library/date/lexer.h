#pragma once

#include <array>
#include <bitset>
#include <cstdint>
#include <map>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

namespace calf::date {

// Finds which of many patterns matches the longest start of a text, by an automaton that grows as it is used.
//
// A pattern has (a|b), [a-z], ?, * and +, `#` for a digit, `$` for the end of the text, and <name> for a
// named part. Outside brackets a small letter matches its capital too, and everything else matches itself.
class Lexer {
public:
    struct Part {
        std::string_view name;
        std::string_view pattern;
    };
    struct Match {
        size_t pattern;
        size_t length; // It counts the end of the text, if that was matched.
    };

    explicit Lexer(std::span<const Part> parts) : parts_(parts) {}

    // Only before the first match. Of equally long matches, that of the earlier pattern wins.
    void add(std::string_view pattern);
    std::optional<Match> match(std::string_view text);

private:
    using NodeId = uint16_t;
    using StateId = uint16_t;
    using ByteSet = std::bitset<256>;
    static constexpr NodeId kNoNode = 0;
    static constexpr StateId kUnknownState = 0; // Nothing leads back to the first state.

    // It takes one of its bytes and goes on to `next`. With no bytes it goes on to both for free.
    struct Node {
        ByteSet bytes;
        NodeId next = kNoNode;
        NodeId other = kNoNode;
    };
    // Part of the graph. `exit` has no bytes and leads nowhere yet.
    struct Fragment {
        NodeId entry;
        NodeId exit;
    };
    // All the nodes that some text can lead to.
    struct State {
        std::vector<NodeId> nodes;
        std::optional<size_t> matched_pattern;
        std::array<StateId, 256> next{};
    };

    NodeId add_node(Node node);
    Fragment compile_choice(std::string_view& pattern);
    Fragment compile_sequence(std::string_view& pattern);
    Fragment compile_item(std::string_view& pattern);
    StateId state_for(std::vector<NodeId> pending);
    StateId follow(StateId state, unsigned char byte);

    std::span<const Part> parts_;
    std::vector<Node> nodes_{1};
    std::vector<NodeId> entries_;
    std::vector<NodeId> exits_;
    std::vector<State> states_;
    std::map<std::vector<NodeId>, StateId> state_ids_;
};

} // namespace calf::date
