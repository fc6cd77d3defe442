#include "runtime/moves/safety_net.h"

#include <utility>

#include "runtime/model/runtime.h"
#include "runtime/model/symbol_table.h"
#include "runtime/moves/copy_log.h"
#include "runtime/moves/hand_over.h"
#include "runtime/moves/observers.h"
#include "runtime/values/upcalls.h"

namespace calf {
namespace {

constexpr int64_t kFirstBudgetBytes = int64_t{64} << 20;
constexpr int64_t kBudgetBytesPerMove = 1024;
constexpr int kDeepestCopiedPart = 64;
constexpr size_t kMostCheapBytes = size_t{1} << 20;

// While it exists, copies are not the script's: they are neither counted nor limited.
class PrivateCopier {
public:
    PrivateCopier() { heap().set_limit(Heap::kUnlimited); }
    PrivateCopier(const PrivateCopier&) = delete;
    ~PrivateCopier() {
        heap().set_limit(limit_);
        runtime().array_copies = array_copies_;
        CopyLog::current().is_on = was_logging_;
    }

    // The elements that are not copied too are shared.
    template <typename Predicate>
    Value copy(const Value& original, Predicate needs_copy, int depth = 0) {
        if (original.is_string()) return original.as_string().view();
        const ArrayRef twin = original.as_array().copy();
        for (uint32_t position = 0; position < twin->end_position(); ++position) {
            // The copy is of the same kind, so what the array knows of its elements stays true.
            auto& element = const_cast<Value&>(twin->value_at(position));
            if (depth < kDeepestCopiedPart && is_worth_moving(element) && needs_copy(element))
                element = copy(element, needs_copy, depth + 1);
        }
        return twin;
    }

    size_t bytes_copied() const { return heap().used() - start_; }

private:
    size_t start_ = heap().used();
    size_t limit_ = heap().limit();
    uint64_t array_copies_ = runtime().array_copies;
    bool was_logging_ = std::exchange(CopyLog::current().is_on, false);
};

} // namespace

SafetyNet::SafetyNet(Backups backups) : frequency_(backups), budget_(kFirstBudgetBytes) {
    Observers::current().safety_net = this;
}

SafetyNet::~SafetyNet() {
    Observers::current().safety_net = nullptr;
}

SafetyNet* SafetyNet::current() {
    return Observers::current().safety_net;
}

bool SafetyNet::waives_limit(size_t size) {
    const SafetyNet* net = current();
    return net != nullptr && (net->loans_.are_in_use() || net->has_room_for(size));
}

bool SafetyNet::has_room_for(size_t size) const {
    const size_t used = heap().used() - backup_bytes_;
    return size <= heap().limit() && used <= heap().limit() - size;
}

void SafetyNet::vacate_global(const String& name, const Value& variable, Value& place) {
    auto found = backups_.find(name.view());
    const bool is_first = found == backups_.end();
    if (is_first) found = backups_.try_emplace(std::string(name.view())).first;
    Backup& backup = found->second;
    if (backup.stand_ins.are_in_use()) return; // A call may hand over twice.

    budget_ += kBudgetBytesPerMove;
    if (is_first || (frequency_ == Backups::Frequent && budget_ > 0)) {
        backup.value = nullptr;
        // What was unshared must stay so, and the moving value has the call as a second holder.
        PrivateCopier copier;
        backup.value = copier.copy(variable, [&place](const Value& element) {
            constexpr uint32_t kOriginalAndCopy = 2;
            return element.as_cell().refcount == kOriginalAndCopy || &element.as_cell() == &place.as_cell();
        });
        backup_bytes_ += copier.bytes_copied() - std::exchange(backup.bytes, copier.bytes_copied());
        backup.later_moves = 0;
        budget_ -= static_cast<int64_t>(backup.bytes);
    } else {
        ++backup.later_moves;
    }
    backup.stand_ins.put_in(place);
}

std::vector<SafetyNet::Rollback> SafetyNet::restore_globals() {
    std::vector<Rollback> rollbacks;
    for (auto& [name, backup] : backups_) {
        if (!backup.stand_ins.are_in_use()) continue;
        runtime().globals->lvalue(*String::make(name)) = std::move(backup.value);
        if (backup.later_moves != 0) rollbacks.push_back({name, backup.later_moves});
    }
    backups_.clear();
    backup_bytes_ = 0;
    return rollbacks;
}

bool is_cheap_to_copy(const Value& value) {
    if (value.is_array()) return value.as_array().size() <= kMostCheapBytes / sizeof(Value);
    return value.is_string() && value.as_string().size() <= kMostCheapBytes;
}

Value private_copy(const Value& original) {
    if (!is_cheap_to_copy(original)) return original;
    PrivateCopier copier;
    return copier.copy(original, [&copier](const Value& element) {
        return copier.bytes_copied() < kMostCheapBytes && is_cheap_to_copy(element);
    });
}

bool waives_memory_limit(size_t size) {
    return SafetyNet::waives_limit(size);
}

} // namespace calf
