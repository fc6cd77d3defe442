#include "runtime/moves/safety_net.h"

#include <utility>

#include "runtime/execution/symbol_table.h"
#include "runtime/moves/copy_log.h"
#include "runtime/moves/hand_over.h"
#include "runtime/moves/observers.h"
#include "runtime/runtime.h"

namespace calf {
namespace {

constexpr int64_t kFirstBudgetBytes = int64_t{64} << 20;
constexpr int64_t kBudgetBytesPerMove = 1024;
constexpr int kDeepestCopiedPart = 64;

// While it exists, copies are not the script's: they are neither counted nor limited.
class PrivateCopier {
public:
    PrivateCopier(const HeapCell& part, size_t most_bytes) : part_(part), most_bytes_(most_bytes) {
        heap().set_limit(Heap::kUnlimited);
    }
    PrivateCopier(const PrivateCopier&) = delete;
    ~PrivateCopier() {
        heap().set_limit(limit_);
        runtime().array_copies = array_copies_;
        CopyLog::current().is_on = was_logging_;
    }

    Value copy(const Value& original, int depth) {
        if (original.is_string()) return original.as_string().view();
        const ArrayRef twin = original.as_array().copy();
        for (uint32_t position = 0; position < twin->end_position(); ++position) {
            // The copy is of the same kind, so what the array knows of its elements stays true.
            auto& element = const_cast<Value&>(twin->value_at(position));
            if (depth < kDeepestCopiedPart && needs_copy(element)) element = copy(element, depth + 1);
        }
        return twin;
    }

private:
    bool needs_copy(const Value& element) const {
        constexpr uint32_t kOriginalAndTwin = 2;
        if (!is_worth_moving(element) || heap().used() - start_ > most_bytes_) return false;
        return element.as_cell().refcount == kOriginalAndTwin || &element.as_cell() == &part_;
    }

    const HeapCell& part_;
    size_t most_bytes_;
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

bool SafetyNet::has_open_loan() {
    const SafetyNet* net = current();
    return net != nullptr && net->loans_.are_in_use();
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
        const size_t used = heap().used();
        backup.value = private_copy(variable, place.as_cell());
        backup.later_moves = 0;
        budget_ -= static_cast<int64_t>(heap().used() - used);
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
    return rollbacks;
}

Value private_copy(const Value& original, const HeapCell& part, size_t most_bytes) {
    return PrivateCopier(part, most_bytes).copy(original, 0);
}

} // namespace calf
