#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <string>
#include <utility>
#include <vector>

#include "engine/copies/copy_reasons.h"
#include "engine/copies/size_trend.h"
#include "runtime/values/copy_observer.h"

namespace calf {

struct Instruction;

// What one line of a script copied.
struct CopySite {
    FileLine place;
    uint64_t copies = 0;
    uint64_t bytes = 0;
    SizeTrend trend;
    CopyReason reason;
    uint64_t explained_bytes = 0; // The size of the copy that the reason is about.
};

// Where arrays and strings were copied, rebuilt or shifted.
class CopyLog final : public CopyObserver {
public:
    // Finding reasons takes time, and turns inlining off. Without them, a deferred copy counts for the line
    // where it is made, as its time does, and so deferring costs nothing more.
    enum class Detail : uint8_t { Off, Counts, Reasons };

    struct Tally {
        Detail detail = Detail::Off;
        std::vector<CopySite> by_site; // Many have no copies.
    };

    static CopyLog& current();

    // Goes on with this tally, and returns the last.
    Tally exchange(Tally tally);
    void stop();

    // The quadratic ones first, and then the largest.
    std::vector<CopySite> sites() const;
    uint64_t total_bytes() const;

    void on_copy(CopyKind kind, const HeapCell& source, size_t count) override;
    void on_growth(const String& text) override;
    uint32_t on_deferral() override { return tally_.detail == Detail::Reasons ? running_site() : 0; }
    void on_restore(const Array& old, uint32_t site, RestoreCause cause) override;

private:
    struct RecentSite {
        const Instruction* pc = nullptr;
        uint64_t generation = 0; // See UnitTable::generation().
        uint32_t site = 0;
    };

    uint32_t running_site();
    uint32_t number_of(const FileLine& place);
    template <typename Explain>
    void record(uint32_t site, const HeapCell& value, size_t count, Explain explain);

    Tally tally_;
    // A site keeps its number from one tally to the next, since a deferred copy may outlast one. 0 is
    // nowhere.
    std::vector<FileLine> places_{FileLine{}};
    std::map<FileLine, uint32_t> site_numbers_;
    std::array<RecentSite, 1024> recent_sites_{};
};

// Whether one pass over that many elements or bytes of such a value counts as a copy.
bool is_worth_counting(const HeapCell& value, size_t count);
// In elements or bytes.
size_t length_of(const HeapCell& value);

} // namespace calf
