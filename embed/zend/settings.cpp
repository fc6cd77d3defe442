// The constants and ini settings that a module registers.
#include <deque>
#include <optional>
#include <string>
#include <utility>

#include "embed/zend/call.h"
#include "embed/zend/faces.h"
#include "runtime/binding/constants.h"
#include "runtime/model/runtime.h"
#include "runtime/settings/extensions.h"
#include "runtime/settings/quantity.h"

using namespace calf;
using namespace calf::zend;

namespace {

// C code keeps pointers to a setting's text, so the texts are interned.
struct Setting {
    zend_ini_entry entry; // Its value is the current one.
    const char* startup_value = nullptr;
};

std::deque<Setting>& settings() {
    return runtime().state<std::deque<Setting>>();
}

const char* lasting(std::string_view text) {
    return runtime().intern(text).c_str();
}

bool change(zend_ini_entry& entry, const char* value, int stage) {
    const auto length = static_cast<uint>(value != nullptr ? std::strlen(value) : 0);
    if (entry.on_modify != nullptr && entry.on_modify(&entry, const_cast<char*>(value), length, entry.mh_arg1,
                                                      entry.mh_arg2, entry.mh_arg3, stage) == FAILURE) {
        return false;
    }
    entry.value = value;
    return true;
}

void register_setting(const zend_ini_entry& declared, int module_number) {
    Extensions& extensions = Extensions::current();
    Setting& setting = settings().emplace_back(Setting{declared});
    zend_ini_entry& entry = setting.entry;
    entry.module_number = module_number;
    const auto given = extensions.unclaimed_settings.find(entry.name);
    if (given == extensions.unclaimed_settings.end() ||
        !change(entry, lasting(given->second), ZEND_INI_STAGE_STARTUP)) {
        change(entry, declared.value, ZEND_INI_STAGE_STARTUP);
    }
    setting.startup_value = entry.value;

    const auto accept = [&entry](std::string_view value) {
        bool is_accepted = false;
        run_extension([&] { is_accepted = change(entry, lasting(value), ZEND_INI_STAGE_RUNTIME); });
        return is_accepted;
    };
    extensions.settings[entry.name] = {entry.value != nullptr ? entry.value : "",
                                       (entry.modifiable & ZEND_INI_USER) != 0, accept};
}

const char* shown(const char* value) {
    return value != nullptr && *value != '\0' ? value : "no value";
}

} // namespace

void calf_zend_register_constant(const char* name, uint size, zval value, int /*flags*/,
                                 int /*module_number*/) {
    attempt([&] { define_constant({name, size - 1}, value_of(&value)); });
    destroy_contents(value);
}

int zend_get_constant(const char* name, uint length, zval* result) {
    const Value* value = find_constant({name, length});
    if (value == nullptr) return 0;
    set_value(result, *value);
    INIT_PZVAL(result);
    return 1;
}

int zend_register_ini_entries(const zend_ini_entry* entries, int module_number) {
    for (const zend_ini_entry* entry = entries; entry->name != nullptr; ++entry) {
        if (runtime().settings.get(entry->name)) return FAILURE;
        register_setting(*entry, module_number);
    }
    return SUCCESS;
}

void zend_unregister_ini_entries(int module_number) {
    for (const Setting& setting : settings()) {
        if (setting.entry.module_number == module_number)
            Extensions::current().settings.erase(setting.entry.name);
    }
}

void display_ini_entries(zend_module_entry* module) {
    php_printf("\nDirective => Local Value => Master Value\n");
    for (const auto& [entry, startup_value] : settings()) {
        if (entry.module_number != module->module_number) continue;
        php_printf("%s => %s => %s\n", entry.name, shown(entry.value), shown(startup_value));
    }
}

char* zend_ini_string(const char* name, uint size, int is_original) {
    const std::string_view wanted(name, size - 1);
    for (const auto& [entry, startup_value] : settings()) {
        if (entry.name == wanted) return const_cast<char*>(is_original != 0 ? startup_value : entry.value);
    }
    const std::optional<std::string> value = runtime().settings.get(wanted);
    return value ? const_cast<char*>(lasting(*value)) : nullptr;
}

long zend_atol(const char* text, int length) {
    if (text == nullptr) return 0;
    return parse_quantity({text, length != 0 ? static_cast<size_t>(length) : std::strlen(text)}).value;
}
