#pragma once

#include <string>

#include "library/libxml/session.h"
#include "library/standard/files/stream.h"
#include "runtime/model/native_state.h"

namespace calf::xmlwriter {

using namespace libxml;

// The state of an XMLWriter. libxml2 writes to memory, and what is for a stream is passed on between its
// calls.
class Writer final : public NativeState {
public:
    Writer() = default;
    Writer(const Writer&) = delete;

    // With null, the text stays in memory.
    void open(Ref<files::Stream> stream);

    // Whether the function of libxml2 succeeded.
    template <typename... Parameters, typename... Given>
    bool call(int (*function)(xmlTextWriter*, Parameters...), Given... arguments) {
        xmlTextWriter* writer = opened();
        const int status = Session::run({}, [&] { return function(writer, arguments...); });
        pass_on();
        return status >= 0;
    }

    // The text in memory, or the number of bytes that went to the stream.
    Value flush(bool empties);

    void destruct() override;

private:
    xmlTextWriter* opened() const;
    size_t pass_on();

    std::string text_;
    Ref<files::Stream> stream_;
    Owned<xmlTextWriter> writer_{nullptr, nullptr}; // It writes to `text_` as it is freed.
};

} // namespace calf::xmlwriter
