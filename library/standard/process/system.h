#pragma once

#include <sys/resource.h>

#include <optional>
#include <string>
#include <string_view>

#include "runtime/values/array.h"

// Facts about the system that the posix and pcntl extensions report too.
namespace calf::process {

// As getrusage().
ArrayRef describe_usage(const rusage& usage);

// Calls getpwuid_r() or its like with enough room, and gives `describe` the entry. Null, with errno set, if
// there is none.
template <typename Entry, typename Key, typename Describe>
Value look_up_entry(int (*find)(Key, Entry*, char*, size_t, Entry**), std::type_identity_t<Key> key,
                    Describe describe) {
    Entry entry{};
    Entry* found = nullptr;
    std::string room(1024, '\0');
    while ((errno = find(key, &entry, room.data(), room.size(), &found)) == ERANGE) {
        room.resize(2 * room.size());
    }
    return found ? Value(describe(entry)) : Value();
}

} // namespace calf::process
