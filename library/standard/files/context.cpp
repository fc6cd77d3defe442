#include "library/standard/files/context.h"

#include <utility>

#include "library/standard/files/arguments.h"
#include "library/standard/files/files.h"
#include "runtime/binding/library.h"
#include "runtime/model/runtime.h"
#include "runtime/model/upcalls.h"

namespace calf::files {
namespace {

struct DefaultContext {
    Ref<StreamContext> context = make_cell<StreamContext>();
};

// A stream stands for its own context, which it gets when it is first asked for one.
Ref<StreamContext> context_of(const Value& value) {
    Resource& resource = any_resource_argument(value, 1);
    if (auto* context = dynamic_cast<StreamContext*>(&resource)) return *context;
    Stream* stream = as_open_stream(resource);
    if (!stream) throw_argument_type_error(1, "must be a valid stream/context");
    if (!stream->context) stream->context = make_cell<StreamContext>();
    return stream->context;
}

void apply_options(StreamContext& context, const Array& options) {
    for (const auto& [wrapper, settings] : options) {
        if (!wrapper.is_string() || !settings.deref().is_array()) {
            throw_value_error(R"(Options should have the form ["wrappername"]["optionname"] = $value)");
        }
        const ArrayRef held = settings.deref().as_array();
        for (const auto& [name, value] : *held) {
            if (name.is_string()) context.set_option(wrapper.as_string(), name.as_string(), value.deref());
        }
    }
}

void apply_parameters(StreamContext& context, const Array& parameters) {
    if (const Value* found = parameters.find("notification")) {
        const Value callback = found->deref();
        context.notification = {};
        if (std::string why; !resolve_callable(callback, &why)) {
            throw_argument_type_error(1, "must be an array with valid callbacks as values, {}", why);
        }
        context.notification = callback;
    }
    if (const Value* found = parameters.find("options")) {
        const Value options = found->deref();
        if (!options.is_array()) throw_type_error("Invalid stream/context parameter");
        apply_options(context, options.as_array());
    }
}

Value create_context(const Array* options, const Array* parameters) {
    const Ref<StreamContext> context = make_cell<StreamContext>();
    if (options) apply_options(*context, *options);
    if (parameters) apply_parameters(*context, *parameters);
    return *context;
}

bool set_context_parameters(const Value& context, const Array& parameters) {
    apply_parameters(*context_of(context), parameters);
    return true;
}

ArrayRef get_context_parameters(const Value& value) {
    const Ref<StreamContext> context = context_of(value);
    ArrayRef parameters = Array::make_hash();
    if (context->notification.is_set()) parameters->set("notification", context->notification);
    parameters->set("options", context->options);
    return parameters;
}

bool set_context_options(const Value& context, const Array& options) {
    apply_options(*context_of(context), options);
    return true;
}

bool set_context_option(Frame& frame, const Value& resource, const Value& wrapper, const String* name,
                        const Value& value) {
    any_resource_argument(resource, 1);
    if (frame.argument_count == 2) {
        deprecated("Calling stream_context_set_option() with 2 arguments is deprecated, use "
                   "stream_context_set_options() instead");
        check_pending();
    }
    const Ref<StreamContext> context = context_of(resource);
    constexpr std::string_view kSince = "when argument #2 ($wrapper_or_options) is";
    if (wrapper.is_array()) {
        if (name) throw_argument_value_error(3, "must be null {} an array", kSince);
        if (!value.is_undef()) throw_argument_value_error(4, "cannot be provided {} an array", kSince);
        apply_options(*context, wrapper.as_array());
    } else {
        if (!name) throw_argument_value_error(3, "cannot be null {} a string", kSince);
        if (value.is_undef()) throw_argument_value_error(4, "must be provided {} a string", kSince);
        context->set_option(wrapper.as_string(), *name, value);
    }
    return true;
}

ArrayRef get_context_options(const Value& context) {
    return context_of(context)->options;
}

Value get_default_context(const Array* options) {
    if (options) apply_options(default_context(), *options);
    return default_context();
}

Value set_default_context(const Array& options) {
    return get_default_context(&options);
}

constexpr Builtin kContextFunctions[] = {
    builtin<create_context>("stream_context_create(?array $options = null, ?array $params = null)"),
    builtin<set_context_parameters>("stream_context_set_params($context, array $params): true"),
    builtin<get_context_parameters>("stream_context_get_params($context): array"),
    builtin<set_context_option>("stream_context_set_option($context, array|string $wrapper_or_options, "
                                "?string $option_name = null, mixed $value = UNKNOWN): true"),
    builtin<set_context_options>("stream_context_set_options($context, array $options): true"),
    builtin<get_context_options>("stream_context_get_options($stream_or_context): array"),
    builtin<get_default_context>("stream_context_get_default(?array $options = null)"),
    builtin<set_default_context>("stream_context_set_default(array $options)"),
};

// For a user's wrapper that calls a context's notification callback. No built-in one does.
constexpr BuiltinConstant kContextConstants[] = {
    {"STREAM_NOTIFY_RESOLVE", int64_t{1}},       {"STREAM_NOTIFY_CONNECT", int64_t{2}},
    {"STREAM_NOTIFY_AUTH_REQUIRED", int64_t{3}}, {"STREAM_NOTIFY_MIME_TYPE_IS", int64_t{4}},
    {"STREAM_NOTIFY_FILE_SIZE_IS", int64_t{5}},  {"STREAM_NOTIFY_REDIRECTED", int64_t{6}},
    {"STREAM_NOTIFY_PROGRESS", int64_t{7}},      {"STREAM_NOTIFY_COMPLETED", int64_t{8}},
    {"STREAM_NOTIFY_FAILURE", int64_t{9}},       {"STREAM_NOTIFY_AUTH_RESULT", int64_t{10}},
    {"STREAM_NOTIFY_SEVERITY_INFO", int64_t{0}}, {"STREAM_NOTIFY_SEVERITY_WARN", int64_t{1}},
    {"STREAM_NOTIFY_SEVERITY_ERR", int64_t{2}},
};

} // namespace

void StreamContext::visit_children(ChildVisitor& visitor) {
    visitor.visit(options);
    visitor.visit(notification);
}

// An option may be this very context.
void StreamContext::close_at_end() {
    options = Array::empty();
    notification = {};
}

const Value* StreamContext::option(std::string_view wrapper, std::string_view name) const {
    const Value* settings = options->find(wrapper);
    return settings ? settings->as_array().find(name) : nullptr;
}

void StreamContext::set_option(const String& wrapper, const String& name, Value value) {
    Value& settings = Array::separate(options).lvalue(wrapper);
    if (!settings.is_array()) settings = Array::make_hash();
    // The old value dies last, since its destructor may look at this context.
    std::swap(settings.array_for_write().lvalue(name), value);
}

StreamContext& default_context() {
    return *runtime().state<DefaultContext>().context;
}

void add_context_builtins(Library& library) {
    library.add(kArea, kContextFunctions);
    library.add(kContextConstants);
}

} // namespace calf::files
