#include "compiler/control_flow.h"

#include <string>

namespace calf::compiler {
namespace {

bool is_breakable(const Region& region) {
    return region.kind == Region::Kind::Loop || region.kind == Region::Kind::Switch;
}

} // namespace

void ControlFlow::enter(Region region) {
    const Emitter::State& state = emitter_.state();
    nodes_.push_back({region, current_, state.owned.size(), state.handler});
    current_ = nodes_.size() - 1;
}

void ControlFlow::leave() {
    emitter_.state().handler = nodes_[current_].outer_handler;
    current_ = nodes_[current_].parent;
}

bool ControlFlow::in_try() const {
    return emitter_.state().handler != kNoHandler;
}

bool ControlFlow::owes_finally() const {
    for (size_t index = current_; index != kOutermost; index = nodes_[index].parent) {
        if (nodes_[index].region.kind == Region::Kind::Protected) return true;
    }
    return false;
}

bool ControlFlow::encloses(size_t outer, size_t inner) const {
    while (inner != outer && inner != kOutermost) {
        inner = nodes_[inner].parent;
    }
    return inner == outer;
}

void ControlFlow::emit_break(int64_t depth, bool continues) {
    const size_t target = find_breakable(depth, continues ? "continue" : "break");
    const Node& node = nodes_[target];
    if (continues && node.region.kind == Region::Kind::Switch) warn_of_continue(target, depth);
    check_leaves_no_finally(current_, target);

    const Emitter::State before = emitter_.state();
    unwind(current_, {target, node.owned_count});
    emitter_.jump(continues ? node.region.repeat : node.region.exit);
    emitter_.state() = before;
}

size_t ControlFlow::find_breakable(int64_t depth, std::string_view keyword) const {
    int64_t levels = 0;
    for (size_t index = current_; index != kOutermost; index = nodes_[index].parent) {
        if (is_breakable(nodes_[index].region) && ++levels == depth) return index;
    }
    if (levels == 0) file_.fail("'{}' not in the 'loop' or 'switch' context", keyword);
    file_.fail("Cannot '{}' {} levels", keyword, depth);
}

void ControlFlow::warn_of_continue(size_t target, int64_t depth) const {
    size_t outer = nodes_[target].parent;
    while (outer != kOutermost && !is_breakable(nodes_[outer].region)) {
        outer = nodes_[outer].parent;
    }
    const std::string operand = depth == 1 ? "" : fmt::format(" {}", depth);
    const std::string hint =
        outer == kOutermost ? "" : fmt::format(R"(. Did you mean to use "continue {}"?)", depth + 1);
    file_.warn(Severity::CompileWarning, R"("continue{0}" targeting switch is equivalent to "break{0}"{1})",
               operand, hint);
}

void ControlFlow::check_leaves_no_finally(size_t from, size_t to) const {
    for (size_t index = from; index != to; index = nodes_[index].parent) {
        if (nodes_[index].region.kind == Region::Kind::Finally)
            file_.fail("jump out of a finally block is disallowed");
    }
}

void ControlFlow::define_label(std::string_view name) {
    const Label label = emitter_.new_label();
    emitter_.bind(label);
    const Position position{current_, emitter_.state().owned.size()};
    if (!labels_.emplace(name, GotoLabel{label, position}).second)
        file_.fail("Label '{}' already defined", name);
}

void ControlFlow::emit_goto(std::string_view name) {
    gotos_.push_back({name, emitter_.size(), current_, emitter_.state(), file_.line});
    emitter_.jump(emitter_.new_label());
}

// The innermost region around both a goto and its label. A goto may enter nothing but a try or a catch.
size_t ControlFlow::common_region(const PendingGoto& jump, size_t label_region) const {
    size_t index = label_region;
    for (; !encloses(index, jump.region); index = nodes_[index].parent) {
        const Region& entered = nodes_[index].region;
        if (is_breakable(entered)) file_.fail("'goto' into loop or switch statement is disallowed");
        if (entered.kind == Region::Kind::MatchBlock) file_.fail("'goto' into a match block is disallowed");
        if (entered.kind == Region::Kind::Finally) file_.fail("jump into a finally block is disallowed");
    }
    return index;
}

// A goto that has something to unwind jumps to a few ops that do so, and then to the label.
void ControlFlow::resolve_gotos() {
    for (const PendingGoto& jump : gotos_) {
        file_.line = jump.line;
        const auto found = labels_.find(jump.name);
        if (found == labels_.end()) file_.fail("'goto' to undefined label '{}'", jump.name);
        const auto [label, position] = found->second;
        const size_t common = common_region(jump, position.region);
        check_leaves_no_finally(jump.region, common);

        const size_t start = emitter_.size();
        emitter_.bind(static_cast<Label>(emitter_.op_at(jump.jump_index).target));
        emitter_.state() = jump.state;
        unwind(jump.region, {common, position.owned_count});
        if (emitter_.size() == start) {
            emitter_.op_at(jump.jump_index).target = static_cast<uint32_t>(label);
        } else {
            emitter_.jump(label);
        }
    }
}

Operand ControlFlow::leave_all(Operand value) {
    return unwind(current_, {kOutermost, 0}, value);
}

// `value` is a pending return value, which is carried through.
Operand ControlFlow::unwind(size_t from, Position to, Operand value) {
    for (size_t index = from; index != to.region; index = nodes_[index].parent) {
        const Node& node = nodes_[index];
        drop_down_to(node.owned_count, value);
        emitter_.state().handler = node.outer_handler;
        if (node.region.kind == Region::Kind::Protected) value = run_finally(node.region, value);
    }
    drop_down_to(to.owned_count, value);
    return value;
}

void ControlFlow::drop_down_to(size_t owned_count, Operand kept) {
    const Emitter::OwnedList& owned = emitter_.state().owned;
    for (size_t index = owned.size(); index-- > owned_count;) {
        if (!kept.is_temporary() || owned[index].temporary != kept.index) emitter_.drop(owned[index]);
    }
}

Operand ControlFlow::run_finally(const Region& region, Operand value) {
    const Operand pending = value.is_temporary() ? value : Operand{};
    const Label resume = emitter_.call_finally(region.exit, region.state, region.resume_table, pending);
    emitter_.bind(resume);
    const Op resumption{.opcode = Opcode::FAST_RESUME, .op1 = region.state};
    if (value.is_temporary()) return emitter_.emit_value(resumption);
    emitter_.emit(resumption);
    return value;
}

} // namespace calf::compiler
