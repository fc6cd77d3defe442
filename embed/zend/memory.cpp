// emalloc() and its kin. They also take the bytes of an engine's string, since C code frees and grows a
// zval's text as its own.
#include "embed/zend/memory.h"

#include <algorithm>
#include <cstring>

#include "embed/zend/box.h"
#include "embed/zend/call.h"
#include "runtime/errors/errors.h"
#include "runtime/model/runtime.h"

namespace calf::zend {
namespace {

// The header of a block, in a ring of them all.
struct alignas(Heap::kGranule) Block {
    Block* previous = this;
    Block* next = this;
    size_t size = 0; // With this header.

    void link() { previous->next = next->previous = this; }
};

Block& ring() {
    return runtime().state<Block>();
}

// Every heap block is aligned, and a string's header is not as long as a multiple of that.
String* string_around(void* memory) {
    static_assert(sizeof(String) % Heap::kGranule != 0);
    const bool is_string = reinterpret_cast<uintptr_t>(memory) % Heap::kGranule != 0;
    return is_string ? static_cast<String*>(memory) - 1 : nullptr;
}

// In `Z_STRVAL(z) = erealloc(Z_STRVAL(z), n)` the macro on the left may look at the old string afterwards.
void give_up(String& text) {
    StringRef held = StringRef::adopt(&text);
    if (!text.is_shared()) Call::current().pin(std::move(held));
}

void* allocate_block(size_t size) {
    Block& first = ring();
    auto* block = new (heap().allocate(size)) Block{first.previous, &first, size};
    block->link();
    return block + 1;
}

void* resize_block(Block* block, size_t size) {
    block = static_cast<Block*>(heap().reallocate(block, block->size, size));
    block->size = size;
    block->link();
    return block + 1;
}

void free_block(Block* block) {
    block->previous->next = block->next;
    block->next->previous = block->previous;
    heap().free(block, block->size);
}

} // namespace

void free_text(char* bytes) {
    if (const String* text = string_around(bytes)) return text->release();
    efree(bytes);
}

void free_all_blocks() noexcept {
    while (ring().next != &ring()) {
        free_block(ring().next);
    }
}

} // namespace calf::zend

using namespace calf;
using namespace calf::zend;

void* safe_erealloc(void* memory, size_t count, size_t size, size_t extra) {
    size_t bytes = 0;
    if (__builtin_mul_overflow(count, size, &bytes) || __builtin_add_overflow(bytes, extra, &bytes) ||
        bytes > PTRDIFF_MAX) {
        fatal_error("Possible integer overflow in memory allocation ({} * {} + {})", count, size, extra);
    }
    if (memory == nullptr) return allocate_block(sizeof(Block) + bytes);
    String* text = string_around(memory);
    if (text == nullptr) return resize_block(static_cast<Block*>(memory) - 1, sizeof(Block) + bytes);
    void* moved =
        std::memcpy(allocate_block(sizeof(Block) + bytes), memory, std::min(bytes, text->size() + 1));
    give_up(*text);
    return moved;
}

void efree(void* memory) {
    if (memory == nullptr) return;
    if (String* text = string_around(memory)) return give_up(*text);
    Box* box = Box::at(memory);
    if (box == nullptr) return free_block(static_cast<Block*>(memory) - 1);
    ZVAL_NULL(box->face()); // Its contents are not freed with it.
    box->drop_count();
}

size_t zend_memory_usage(int /*real_usage*/) {
    return heap().used();
}
