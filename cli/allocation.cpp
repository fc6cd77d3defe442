// `new` and `delete` on mimalloc. Its own header for this aborts when memory runs out, since Debian builds it
// as C, where it cannot see the new-handler.

#ifndef CALF_SYSTEM_ALLOCATOR

#include <mimalloc.h>

#include <cstddef>
#include <new>

void* operator new(std::size_t size) {
    while (true) {
        if (void* memory = mi_malloc(size)) return memory;
        const std::new_handler handler = std::get_new_handler();
        if (handler == nullptr) throw std::bad_alloc();
        handler();
    }
}

void* operator new[](std::size_t size) {
    return operator new(size);
}

void operator delete(void* memory) noexcept {
    mi_free(memory);
}

void operator delete(void* memory, std::size_t /*size*/) noexcept {
    mi_free(memory);
}

void operator delete[](void* memory) noexcept {
    mi_free(memory);
}

void operator delete[](void* memory, std::size_t /*size*/) noexcept {
    mi_free(memory);
}

#endif
