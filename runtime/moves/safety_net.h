#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <vector>

#include "runtime/values/array.h"

namespace calf {

// A script that fails may leave a place empty after a move, since nothing looks there again. The REPL does.
// While a net is up, no failure loses a value:
//
// - A global is backed up before a value moves out of it. Backups are paid from a budget that each move adds
//   to, so a loop stays linear, and in a long one a backup may be some moves old.
// - A place that lends its value can be left empty only by the memory limit, which waits for the loan to end.
// - Nothing else that outlives a failure is moved from.
class SafetyNet {
public:
    enum class Backups : uint8_t { Frequent, FirstOnly };

    // A global that was given a backup which lacks what its last `lost_moves` moves did.
    struct Rollback {
        std::string name;
        uint64_t lost_moves = 0;
    };

    // Puts the net up in the current engine.
    explicit SafetyNet(Backups backups);
    SafetyNet(const SafetyNet&) = delete;
    ~SafetyNet();

    // Null if none is up.
    static SafetyNet* current();
    // Whether an allocation that passes the memory limit may go ahead all the same.
    static bool waives_limit(size_t size);

    // Backups do not count.
    bool has_room_for(size_t size) const;

    // As vacate(), for a place that is the global `name`, or lies inside it.
    void vacate_global(const String& name, const Value& variable, Value& place);
    // As vacate(), for a place that is overwritten before any PHP code runs.
    void lend(Value& place) const { loans_.put_in(place); }

    // Refills the globals that a failure left empty.
    std::vector<Rollback> restore_globals();

private:
    // Empty values that nothing else uses, so their counts tell whether a place is still empty.
    struct StandIns {
        void put_in(Value& place) const { place = place.is_array() ? Value(array) : Value(string); }
        bool are_in_use() const { return array->is_shared() || string->is_shared(); }

        ArrayRef array = Array::make();
        StringRef string = String::uninitialized(0);
    };

    struct Backup {
        Value value;
        size_t bytes = 0;
        uint64_t later_moves = 0;
        StandIns stand_ins;
    };

    std::map<std::string, Backup, std::less<>> backups_;
    StandIns loans_;
    Backups frequency_;
    int64_t budget_;
    size_t backup_bytes_ = 0;
};

// Whether it is an array or string of at most a megabyte, not counting what its elements hold.
bool is_cheap_to_copy(const Value& value);
// A copy that shares nothing with the original, as far as that is cheap. Like a backup, it is not logged.
Value private_copy(const Value& original);

} // namespace calf
