#include <algorithm>
#include <utility>

#include "library/standard/files/arguments.h"
#include "library/standard/files/stream.h"

// A stream's chains of filters. A user's filter may change the chain that it is running in.
namespace calf::files {
namespace {

size_t place_in(const HeapVector<Ref<Filter>>& chain, const Filter& filter) {
    const auto is_it = [&](const Ref<Filter>& member) { return member.get() == &filter; };
    return std::find_if(chain.begin(), chain.end(), is_it) - chain.begin();
}

} // namespace

// What comes out of the last filter is left in the pass's output.
FilterStatus Stream::run_filters(Direction direction, size_t first, FilterPass& pass) {
    const Pin pin(*this);
    size_t consumed = 0;
    pass.output = std::move(pass.input);
    FilterStatus status = FilterStatus::PassOn;
    for (size_t place = first; place < chain(direction).size() && status == FilterStatus::PassOn; ++place) {
        const Ref<Filter> filter = chain(direction)[place];
        pass.input = std::exchange(pass.output, {});
        status = filter->run(pass);
        if (std::exchange(pass.counts_consumed, false)) consumed = pass.consumed;
    }
    pass.consumed = consumed;
    return status;
}

bool Stream::deliver(Direction direction, const Buckets& buckets) {
    bool is_delivered = true;
    for (const StringRef& bucket : buckets) {
        if (direction == Direction::Read) {
            buffer_.append(*bucket);
        } else if (!write_device(*bucket)) {
            is_delivered = false;
        }
    }
    return is_delivered;
}

std::optional<size_t> Stream::write_through_filters(std::string_view bytes, FilterFlush flush) {
    FilterPass pass{.stream = *this, .flush = flush, .counts_consumed = true};
    if (!bytes.empty()) pass.input.push_back(String::make(bytes));
    const FilterStatus status = run_filters(Direction::Write, 0, pass);
    if (status == FilterStatus::Failed) return std::nullopt;
    if (status == FilterStatus::PassOn && !deliver(Direction::Write, pass.output)) return std::nullopt;
    return pass.consumed;
}

void Stream::prepend_filter(Direction direction, const Ref<Filter>& filter) {
    if (is_closing_) return;
    chain(direction).insert(chain(direction).begin(), filter);
    filter->stream = this;
}

bool Stream::append_filter(Direction direction, const Ref<Filter>& filter) {
    if (direction == Direction::Read && buffered_size() != 0) {
        const Pin pin(*this);
        FilterPass pass{.stream = *this, .flush = FilterFlush::None, .counts_consumed = true};
        pass.input.push_back(String::make(buffer_.view()));
        const size_t offered = buffered_size();
        const FilterStatus status = filter->run(pass);
        if (status == FilterStatus::Failed || pass.consumed > offered) {
            stream_warning("Filter failed to process pre-buffered data");
            filter->finish();
            return false;
        }
        buffer_.clear();
        if (status == FilterStatus::PassOn) deliver(direction, pass.output);
    }
    if (is_closing_) return false;
    chain(direction).push_back(filter);
    filter->stream = this;
    return true;
}

bool Stream::remove_filter(Direction direction, Filter& filter) {
    const Pin pin(*this);
    FilterPass pass{.stream = *this, .flush = FilterFlush::Closing};
    FilterStatus status = filter.run(pass);
    if (status == FilterStatus::PassOn) {
        // For the filters after it, the stream goes on.
        pass.flush = FilterFlush::None;
        pass.input = std::move(pass.output);
        status = run_filters(direction, place_in(chain(direction), filter) + 1, pass);
    }
    if (status == FilterStatus::Failed) return false;
    if (status == FilterStatus::PassOn) deliver(direction, pass.output);
    if (std::erase_if(chain(direction), [&](const Ref<Filter>& member) { return member.get() == &filter; }) !=
        0) {
        filter.stream = nullptr;
        filter.finish();
    }
    return true;
}

} // namespace calf::files
