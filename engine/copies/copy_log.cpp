#include "engine/copies/copy_log.h"

#include <algorithm>

#include "engine/code_position.h"
#include "engine/copies/builtin_results.h"
#include "runtime/loading/unit_table.h"
#include "vm/machine.h"

namespace calf {
namespace {

size_t bytes_per_item(const HeapCell& value) {
    if (value.type == Type::String) return 1;
    return static_cast<const Array&>(value).newest().is_packed() ? sizeof(Value) : 2 * sizeof(Value);
}

FileLine line_run_by(const Frame& frame) {
    const std::optional<CodePosition> position =
        frame.pc != nullptr ? position_in(*frame.function, frame.pc) : std::nullopt;
    if (!position) return {std::string(frame.file()), frame.function->declaration.line};
    const auto [function, line] = position->innermost();
    return {std::string(*function->declaration.unit->file), line};
}

// So that its result is not counted as well.
void mark_running_builtin(const HeapCell& source) {
    Frame* call = core().frame;
    if (!is_worth_counting(source, length_of(source)) || call == nullptr || call->is_user_code()) return;
    for (const Value& slot : std::span(call->slots(), call->argument_count)) {
        const Value& argument = slot.deref();
        if (argument.type() == source.type && &block_behind(argument.as_cell()) == &block_behind(source))
            call->flags |= Frame::kHasNotedCopy;
    }
}

} // namespace

bool is_worth_counting(const HeapCell& value, size_t count) {
    constexpr Deferral kUsual;
    return count >= (value.type == Type::String ? kUsual.shortest_string : kUsual.smallest_array);
}

size_t length_of(const HeapCell& value) {
    if (value.type == Type::String) return static_cast<const String&>(value).size();
    return static_cast<const Array&>(value).size();
}

CopyLog& CopyLog::current() {
    return runtime().state<CopyLog>();
}

CopyLog::Tally CopyLog::exchange(Tally tally) {
    const bool is_on = tally.detail != Detail::Off;
    if (is_on) watch_builtin_results();
    core().copy_observer = is_on ? this : nullptr;
    // A reason names the variables of one function.
    machine().inlines_calls = tally.detail != Detail::Reasons;
    return std::exchange(tally_, std::move(tally));
}

void CopyLog::stop() {
    exchange({.by_site = std::move(tally_.by_site)});
}

std::vector<CopySite> CopyLog::sites() const {
    std::vector<CopySite> sorted;
    std::ranges::copy_if(tally_.by_site, std::back_inserter(sorted), &CopySite::copies);
    std::ranges::sort(sorted, [](const CopySite& left, const CopySite& right) {
        const auto weight = [](const CopySite& site) {
            return std::pair(site.trend.is_quadratic(), site.bytes);
        };
        return weight(left) != weight(right) ? weight(left) > weight(right) : left.place < right.place;
    });
    return sorted;
}

uint64_t CopyLog::total_bytes() const {
    uint64_t total = 0;
    for (const CopySite& site : tally_.by_site) {
        total += site.bytes;
    }
    return total;
}

uint32_t CopyLog::running_site() {
    const Frame* frame = user_frame();
    if (frame == nullptr) return 0;
    const uint64_t generation = runtime().units->generation();
    const uintptr_t address = reinterpret_cast<uintptr_t>(frame->pc);
    RecentSite& recent = recent_sites_[address / sizeof(Instruction) % recent_sites_.size()];
    if (recent.pc != frame->pc || recent.generation != generation || frame->pc == nullptr)
        recent = {frame->pc, generation, number_of(line_run_by(*frame))};
    return recent.site;
}

uint32_t CopyLog::number_of(const FileLine& place) {
    const auto [entry, is_new] = site_numbers_.try_emplace(place, places_.size());
    if (is_new) places_.push_back(place);
    return entry->second;
}

template <typename Explain>
void CopyLog::record(uint32_t site_number, const HeapCell& value, size_t count, Explain explain) {
    if (site_number == 0) return;
    if (site_number >= tally_.by_site.size()) tally_.by_site.resize(places_.size());
    CopySite& site = tally_.by_site[site_number];
    if (site.copies++ == 0) site.place = places_[site_number];
    const uint64_t bytes = count * bytes_per_item(value);
    site.bytes += bytes;
    if (is_worth_counting(value, length_of(value))) site.trend.add(length_of(value));
    // The search is slow, so it is repeated only for a copy twice as large.
    if (tally_.detail == Detail::Reasons && bytes >= 2 * site.explained_bytes) {
        site.reason = explain(site.place);
        site.explained_bytes = bytes;
    }
}

void CopyLog::on_copy(CopyKind kind, const HeapCell& source, size_t count) {
    if (kind == CopyKind::Rebuild && !is_worth_counting(source, count)) return;
    mark_running_builtin(source);
    record(running_site(), source, count, [&](const FileLine& place) {
        return kind == CopyKind::Separation ? explain_separation(source, place)
                                            : explain_rebuild(kind, source, place);
    });
}

void CopyLog::on_growth(const String& text) {
    mark_running_builtin(text);
}

void CopyLog::on_restore(const Array& old, uint32_t site, RestoreCause cause) {
    if (cause == RestoreCause::Changes) mark_running_builtin(old);
    record(site != 0 ? site : running_site(), old, old.size(), [&](const FileLine& place) {
        return cause == RestoreCause::Read ? explain_read(old, place) : explain_separation(old, place);
    });
}

} // namespace calf
