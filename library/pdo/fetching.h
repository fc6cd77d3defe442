#pragma once

#include "runtime/binding/library.h"

// The shapes that a row can be fetched in.
namespace calf::pdo {

class Statement;

// PDO's FETCH_* constants.
enum FetchStyle : int64_t {
    kFetchDefault,
    kFetchLazy,
    kFetchAssoc,
    kFetchNum,
    kFetchBoth,
    kFetchObject,
    kFetchBound,
    kFetchColumn,
    kFetchClass,
    kFetchInto,
    kFetchFunction,
    kFetchNamed,
    kFetchKeyPair,
};
enum FetchFlag : int64_t {
    kFetchGroup = 32,
    kFetchUnique = 64,
    kFetchClassType = 128,
    kFetchPropertiesLate = 256,
    kFetchFlags = ~15,
};

struct FetchMode {
    // Throws for a mode that is none. `number` is that of its argument.
    static void check(int64_t mode, uint32_t number);
    // From the arguments of setFetchMode(), query() or fetchAll().
    static FetchMode parse(int64_t mode, uint32_t number, Arguments details, bool is_for_all);

    int64_t style() const { return mode & ~kFetchFlags; }
    bool has(FetchFlag flag) const { return (mode & flag) != 0; }
    void visit_children(ChildVisitor& visitor);

    int64_t mode = kFetchBoth;
    std::optional<int64_t> column;
    const Class* cls = nullptr;
    ArrayRef arguments; // For the constructor. May be null.
    Value target;       // The object to fill, or the function to call.
};

// The statement's current row, without its first `skipped` columns.
Value shape_row(Statement& statement, const FetchMode& mode, int skipped = 0);
ArrayRef fetch_all(Statement& statement, const FetchMode& mode);

void add_row_class(Library& library);

} // namespace calf::pdo
