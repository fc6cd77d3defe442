#include "runtime/output/output_buffers.h"

#include <algorithm>

#include "runtime/errors/errors.h"
#include "runtime/operations/conversions.h"

namespace calf {

using namespace output_flag;

namespace {

// Of the buffer that writes go to.
size_t buffered_size(const std::vector<OutputBuffer>& stack) {
    const auto is_active = [](const OutputBuffer& buffer) { return (buffer.flags & kDisabled) == 0; };
    const auto top = std::find_if(stack.rbegin(), stack.rend(), is_active);
    return top != stack.rend() ? top->contents->size() : 0;
}

} // namespace

void OutputBuffers::push(OutputBuffer buffer) {
    refuse_inside_handler();
    heap().check_room(stack_.size() * sizeof(OutputBuffer));
    stack_.push_back(std::move(buffer));
}

void OutputBuffers::flush() {
    refuse_inside_handler();
    drain(stack_.size() - 1, kFlush);
}

void OutputBuffers::clean() {
    refuse_inside_handler();
    run_handler(stack_.size() - 1, kClean);
    check_pending();
}

void OutputBuffers::pop(Contents contents) {
    refuse_inside_handler();
    const StringRef text =
        run_handler(stack_.size() - 1, contents == Contents::Send ? kFinal : kFinal | kClean);
    remove_top(contents == Contents::Send ? text->view() : "");
    check_pending();
}

void OutputBuffers::end_all() {
    while (!stack_.empty()) {
        const StringRef text = run_handler(stack_.size() - 1, kFinal);
        if (core().unwinding != Unwinding::None) {
            if (!stack_.empty()) stack_.emplace_back();
            throw Unwind{};
        }
        remove_top(*text);
    }
}

void OutputBuffers::remove_top(std::string_view passed_on) {
    if (stack_.empty()) return; // A fatal error dropped the buffers.
    // Freed last, since its handler's destructor may write.
    const OutputBuffer ended = std::move(stack_.back());
    stack_.pop_back();
    write(passed_on);
}

void OutputBuffers::write_below(size_t level, std::string_view text) {
    // A buffer whose handler has failed lets everything through.
    while (level > 0 && (stack_[level - 1].flags & kDisabled) != 0) {
        --level;
    }
    if (level == 0) {
        write_to_sink(text);
        return;
    }
    OutputBuffer& buffer = stack_[level - 1];
    StringRef contents = std::exchange(buffer.contents, String::empty()); // Running out of memory drops it.
    String::append(contents, text);
    buffer.contents = std::move(contents);
    if (buffer.chunk_size != 0 && buffer.contents->size() >= buffer.chunk_size && !is_in_handler_) {
        drain(level - 1, kWrite);
    }
}

void OutputBuffers::drain(size_t level, int operation) {
    const StringRef text = run_handler(level, operation);
    write_below(std::min(level, stack_.size()), *text);
    check_pending();
}

// Empties the buffer, and returns what it has to pass on. What the handler throws is left pending.
StringRef OutputBuffers::run_handler(size_t level, int operation) {
    StringRef replacement;
    if ((stack_[level].flags & kStarted) == 0) operation |= kStart;
    const std::optional<Callable> handler = stack_[level].handler;
    if (handler && (stack_[level].flags & kDisabled) == 0 && core().unwinding == Unwinding::None) {
        is_in_handler_ = true;
        try {
            const size_t held = buffered_size(stack_);
            const Value result = (*handler)(stack_[level].contents, operation);
            if (buffered_size(stack_) > held) deprecate_output_of_handler(level);
            if (!result.is_false()) replacement = result.is_true() ? String::empty() : to_string(result);
        } catch (const Unwind&) {
        }
        is_in_handler_ = false;
        if (level >= stack_.size()) return String::empty(); // A fatal error dropped the buffers.
    }
    OutputBuffer& buffer = stack_[level];
    buffer.flags |= kStarted | (handler && !replacement ? kDisabled : kProcessed);
    StringRef contents = std::exchange(buffer.contents, String::empty());
    return replacement ? replacement : contents;
}

// The buffer stands aside meanwhile, since the message would be dropped with what the handler wrote.
void OutputBuffers::deprecate_output_of_handler(size_t level) {
    const std::string function = running_function_name();
    stack_[level].flags |= kDisabled;
    deprecated("{}(): Producing output from user output handler {} is deprecated", function,
               stack_[level].name);
    if (level < stack_.size()) stack_[level].flags &= ~kDisabled;
}

void OutputBuffers::refuse_inside_handler() {
    if (!is_in_handler_) return;
    discard_all();
    fatal_error("{}(): Cannot use output buffering in output buffering display handlers",
                running_function_name());
}

} // namespace calf
