#include "library/xmlwriter/writer.h"

#include "library/libxml/saving.h"

namespace calf::xmlwriter {

void Writer::open(Ref<files::Stream> stream) {
    destruct();
    writer_.reset();
    text_.clear();
    stream_ = std::move(stream);
    writer_ = {lib().xmlNewTextWriter(output_into(text_)), lib().xmlFreeTextWriter};
}

xmlTextWriter* Writer::opened() const {
    if (!writer_) throw_error("Invalid or uninitialized XMLWriter object");
    return writer_.get();
}

size_t Writer::pass_on() {
    heap().check_room(text_.size());
    if (!stream_ || text_.empty()) return 0;
    const std::string text = std::exchange(text_, {});
    return Ref<files::Stream>(stream_)->write(text).value_or(0);
}

Value Writer::flush(bool empties) {
    xmlTextWriter* writer = opened();
    Session::run({}, [&] { return lib().xmlTextWriterFlush(writer); });
    if (stream_) return pass_on();
    return empties ? std::exchange(text_, {}) : text_;
}

void Writer::destruct() {
    if (stream_) flush(true);
}

} // namespace calf::xmlwriter
