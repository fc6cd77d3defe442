#include "library/standard/variables/class_formats.h"

#include <memory>

#include "runtime/classes/class_table.h"
#include "runtime/errors/errors.h"
#include "runtime/model/runtime.h"
#include "runtime/values/name_map.h"

namespace calf {
namespace {

struct ClassFormats : NameMap<std::unique_ptr<ClassFormat>> {};

std::string measured_text(char tag, std::string_view text, char end) {
    return fmt::format("{}:{}:\"{}\"{}", tag, text.size(), text, end);
}

} // namespace

ClassFormat::ClassFormat(const Class& described)
    : cls(described),
      serialize(cls.find_method("__serialize")),
      unserialize(cls.find_method("__unserialize")),
      sleep(cls.find_method("__sleep")),
      wakeup(cls.find_method("__wakeup")),
      has_own_format(!cls.interfaces.empty() && cls.is_subtype_of(builtin_class("Serializable"))),
      header(measured_text('O', *cls.name, ':')) {
    members.reserve(cls.slot_properties.size());
    for (const Property* property : cls.slot_properties) {
        members.push_back({property, measured_text('s', *property->mangled_name, ';')});
    }
}

ClassFormat& ClassFormat::of(const Class& cls) {
    if (ClassFormat* known = find(*cls.name)) return *known;
    runtime().state<ClassFormats>().add(*cls.name, std::make_unique<ClassFormat>(cls));
    return *find(*cls.name);
}

ClassFormat* ClassFormat::find(std::string_view class_name) {
    const std::unique_ptr<ClassFormat>* known = runtime().state<ClassFormats>().find(class_name);
    return known != nullptr ? known->get() : nullptr;
}

} // namespace calf
