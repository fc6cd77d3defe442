#include "library/date/lexer.h"

#include <algorithm>

#include "runtime/values/ascii.h"

namespace calf::date {
namespace {

// This keeps the time for a long run of signs or digits linear.
constexpr size_t kLongestToken = 1024;

std::string_view take_until(std::string_view& pattern, char closer) {
    const std::string_view inside = pattern.substr(0, pattern.find(closer));
    pattern.remove_prefix(inside.size() + 1);
    return inside;
}

std::bitset<256> bytes_in_brackets(std::string_view list) {
    std::bitset<256> bytes;
    while (!list.empty()) {
        const bool is_range = list.size() > 2 && list[1] == '-';
        const auto last = static_cast<unsigned char>(list[is_range ? 2 : 0]);
        for (size_t byte = static_cast<unsigned char>(list[0]); byte <= last; ++byte) {
            bytes.set(byte);
        }
        list.remove_prefix(is_range ? 3 : 1);
    }
    return bytes;
}

std::bitset<256> bytes_for_symbol(char symbol) {
    if (symbol == '#') return bytes_in_brackets("0-9");
    std::bitset<256> bytes;
    if (symbol == '$') return bytes.set(0);
    return bytes.set(static_cast<unsigned char>(symbol)).set(static_cast<unsigned char>(to_upper(symbol)));
}

} // namespace

Lexer::NodeId Lexer::add_node(Node node) {
    nodes_.push_back(node);
    return static_cast<NodeId>(nodes_.size() - 1);
}

Lexer::Fragment Lexer::compile_choice(std::string_view& pattern) {
    Fragment choice = compile_sequence(pattern);
    while (pattern.starts_with('|')) {
        pattern.remove_prefix(1);
        const Fragment alternative = compile_sequence(pattern);
        nodes_[alternative.exit].next = choice.exit;
        choice.entry = add_node({.next = choice.entry, .other = alternative.entry});
    }
    return choice;
}

Lexer::Fragment Lexer::compile_sequence(std::string_view& pattern) {
    const NodeId entry = add_node({});
    NodeId exit = entry;
    while (!pattern.empty() && pattern[0] != '|' && pattern[0] != ')') {
        const Fragment item = compile_item(pattern);
        nodes_[exit].next = item.entry;
        const bool may_skip = pattern.starts_with('?') || pattern.starts_with('*');
        const bool may_repeat = pattern.starts_with('+') || pattern.starts_with('*');
        if (!may_skip && !may_repeat) {
            exit = item.exit;
            continue;
        }
        pattern.remove_prefix(1);
        const NodeId after = add_node({});
        if (may_skip) nodes_[exit].other = after;
        nodes_[item.exit] = {.next = after, .other = may_repeat ? item.entry : kNoNode};
        exit = after;
    }
    return {entry, exit};
}

Lexer::Fragment Lexer::compile_item(std::string_view& pattern) {
    const char symbol = pattern[0];
    pattern.remove_prefix(1);
    if (symbol == '(') {
        const Fragment group = compile_choice(pattern);
        pattern.remove_prefix(1);
        return group;
    }
    if (symbol == '<') {
        const std::string_view name = take_until(pattern, '>');
        const auto is_named = [name](const Part& part) { return part.name == name; };
        std::string_view inner = std::find_if(parts_.begin(), parts_.end(), is_named)->pattern;
        return compile_choice(inner);
    }
    const ByteSet bytes =
        symbol == '[' ? bytes_in_brackets(take_until(pattern, ']')) : bytes_for_symbol(symbol);
    const NodeId exit = add_node({});
    return {add_node({.bytes = bytes, .next = exit}), exit};
}

void Lexer::add(std::string_view pattern) {
    const Fragment whole = compile_choice(pattern);
    entries_.push_back(whole.entry);
    exits_.push_back(whole.exit);
}

Lexer::StateId Lexer::state_for(std::vector<NodeId> pending) {
    std::vector<bool> is_reached(nodes_.size());
    State state;
    while (!pending.empty()) {
        const NodeId id = pending.back();
        pending.pop_back();
        if (id == kNoNode || is_reached[id]) continue;
        is_reached[id] = true;
        const Node& node = nodes_[id];
        if (node.bytes.any() || node.next == kNoNode) {
            state.nodes.push_back(id);
        } else {
            pending.push_back(node.next);
            pending.push_back(node.other);
        }
    }
    std::sort(state.nodes.begin(), state.nodes.end());
    const auto [known, is_new] = state_ids_.try_emplace(state.nodes, static_cast<StateId>(states_.size()));
    if (!is_new) return known->second;

    const auto exit = std::find_if(exits_.begin(), exits_.end(), [&](NodeId id) { return is_reached[id]; });
    if (exit != exits_.end()) state.matched_pattern = exit - exits_.begin();
    states_.push_back(std::move(state));
    return known->second;
}

Lexer::StateId Lexer::follow(StateId state, unsigned char byte) {
    if (const StateId known = states_[state].next[byte]; known != kUnknownState) return known;
    std::vector<NodeId> reached;
    for (const NodeId id : states_[state].nodes) {
        if (nodes_[id].bytes[byte]) reached.push_back(nodes_[id].next);
    }
    const StateId next = state_for(std::move(reached));
    states_[state].next[byte] = next;
    return next;
}

std::optional<Lexer::Match> Lexer::match(std::string_view text) {
    if (states_.empty()) state_for(entries_);
    std::optional<Match> longest;
    StateId state = 0;
    for (size_t at = 0; at <= std::min(text.size(), kLongestToken) && !states_[state].nodes.empty(); ++at) {
        state = follow(state, at < text.size() ? text[at] : '\0');
        if (const std::optional<size_t> pattern = states_[state].matched_pattern)
            longest = {*pattern, at + 1};
    }
    return longest;
}

} // namespace calf::date
