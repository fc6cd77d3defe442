#include "embed/zend/keys.h"

#include <algorithm>
#include <string>

namespace calf::zend {
namespace {

constexpr std::string_view kWholeNameSuffix{"\0\xFFwhole", 7};

} // namespace

std::optional<Key> Key::in(const Table& table, calf_zend_key key) {
    if (key.kind == CALF_KEY_INDEX) return Key(key.number);
    if (key.kind == CALF_KEY_NEXT) {
        if (!table.keys().can_append()) return std::nullopt;
        return Key(std::max<int64_t>(table.keys().next_index(), 0));
    }
    const std::string_view whole(key.name, key.number + 1);
    const std::string_view text = whole.substr(0, whole.ends_with('\0') ? key.number : whole.size());
    if (table.is_extensions_own && (text == whole || text.ends_with(kWholeNameSuffix))) {
        return Key(ArrayKey::verbatim(*String::make(std::string(whole).append(kWholeNameSuffix))));
    }
    const StringRef name = String::make(text);
    return Key(key.kind == CALF_KEY_SYMBOL ? ArrayKey(*name) : ArrayKey::verbatim(*name));
}

Key Key::carried(ArrayKey key, const Table& source, const Table& target) {
    if (key.is_int() || source.is_extensions_own == target.is_extensions_own) return Key(key);
    const zend_hash_key name = describe_key(source, key);
    return *in(target, calf_zend_name_key(name.arKey, name.nKeyLength));
}

zend_hash_key describe_key(const Table& table, ArrayKey key) {
    if (key.is_int()) return {nullptr, 0, static_cast<ulong>(key.as_int())};
    const String& name = key.as_string();
    const bool is_whole = table.is_extensions_own && name.size() > kWholeNameSuffix.size() &&
                          name.view().ends_with(kWholeNameSuffix);
    return {name.c_str(),
            static_cast<uint>(is_whole ? name.size() - kWholeNameSuffix.size() : name.size() + 1), 0};
}

std::string_view text_of_key(const zend_hash_key& key) {
    const std::string_view whole(key.arKey, key.nKeyLength);
    return whole.substr(0, whole.size() - (whole.ends_with('\0') ? 1 : 0));
}

} // namespace calf::zend
