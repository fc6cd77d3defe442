#pragma once

#include <memory>
#include <optional>
#include <string_view>

#include "runtime/values/string_builder.h"
#include "runtime/values/value.h"

// The format of serialize(), value by value, for built-in classes that have a format of their own around it.
// Values are numbered for back-references across one whole serialize() or unserialize(). Inside a method of
// Serializable, a new Serializer or Unserializer continues the numbering of the one that called the method.
namespace calf {

struct SerializeContext;
struct UnserializeContext;
struct UnserializeOptions;

class Serializer {
public:
    Serializer();
    Serializer(const Serializer&) = delete;
    ~Serializer();

    void write(const Value& value);
    void write_raw(std::string_view text) { out_ << text; }
    StringRef take() { return out_.take(); }

private:
    std::unique_ptr<SerializeContext> own_context_;
    SerializeContext* context_;
    StringBuilder out_{3 * StringBuilder::kRun};
};

class Unserializer {
public:
    // `text` must outlive this. Without options, those of the enclosing call or the defaults apply.
    explicit Unserializer(std::string_view text, const UnserializeOptions* options = nullptr);
    Unserializer(const Unserializer&) = delete;
    ~Unserializer();

    // Nothing if the text is malformed, and offset() then tells where. The result may be a reference.
    std::optional<Value> read();
    // Steps over `text` if that comes next.
    bool skip(std::string_view text);
    std::string_view rest() const { return text_.substr(offset_); }
    size_t offset() const { return offset_; }
    // Calls __wakeup() and __unserialize() on what was read, unless an enclosing call will.
    void finish();

private:
    std::unique_ptr<UnserializeContext> own_context_;
    UnserializeContext* context_;
    const UnserializeOptions* outer_options_;
    int64_t outer_depth_;
    int64_t outer_max_depth_;
    std::string_view text_;
    size_t offset_ = 0;
};

} // namespace calf
