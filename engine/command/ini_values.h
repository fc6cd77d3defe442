#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "engine/engine.h"

// Reads settings as php does: quotes, ${VARIABLE}, the engine's constants, words such as Off, and the bit
// operators of `E_ALL & ~E_NOTICE`.
namespace calf {

using SettingList = std::vector<std::pair<std::string, std::string>>;

// The value in `-d name=value`. Nothing if it is malformed.
std::optional<std::string> evaluate_ini_value(Engine& engine, std::string_view text);

// The settings in the text of an ini file, which the engine is told is its own. Nothing if it is malformed,
// and then `failure` says where.
std::optional<SettingList> read_ini_file(Engine& engine, const std::string& path, std::string_view text,
                                         std::string& failure);

} // namespace calf
