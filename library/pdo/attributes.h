#pragma once

#include "library/pdo/database.h"

// PDO's getAttribute() and setAttribute().
namespace calf::pdo {

// It counts only as a connection opens.
inline constexpr int64_t kOpenFlags = 1000;

// Nothing, and false, for an attribute that SQLite does not have.
std::optional<Value> read_attribute(const Database& database, int64_t attribute);
bool write_attribute(Database& database, int64_t attribute, const Value& value);

} // namespace calf::pdo
