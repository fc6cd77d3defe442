#pragma once

#include <vector>

#include "library/pdo/database.h"
#include "library/pdo/fetching.h"

namespace calf::pdo {

// PDO's PARAM_* constants.
enum ParameterType : int64_t { kNull, kInt, kString, kLargeObject, kBool = 5, kTypeBits = 0xffff };

// The state of a PDOStatement.
class Statement final : public NativeState {
public:
    // A parameter or a column, by its name or its number from 1.
    struct Binding {
        Value key;
        Value value; // Perhaps a reference.
        int64_t type = kString;
    };

    Statement() = default;
    Statement(const Statement&) = delete;
    ~Statement() override;

    // Takes `compiled` over. It is null for a text with no statement.
    void attach_to(Object& connection, Database& database, sqlite3_stmt* compiled);
    // Throws if no connection has made this.
    Database& database() const;
    sqlite3_stmt* compiled() const { return compiled_; }

    void bind_parameter(Binding binding);
    void bind_column(Binding binding);
    bool execute(const Array* parameters);
    // Goes to the next row, and sets the bound columns. False past the last.
    bool advance();
    void close_cursor();

    int column_count() const { return static_cast<int>(column_names_.size()); }
    const String& column_name(int column) const { return *column_names_[column]; }
    // Throws for a column that is not there.
    Value column_value(int64_t column, std::optional<int64_t> type = std::nullopt) const;
    int64_t changed_rows() const { return changed_rows_; }

    bool fail(std::string_view state, std::string message) {
        return database().fail(failure, state, std::move(message));
    }

    Ref<ObjectIterator> iterate(bool by_reference) override;
    void visit_children(ChildVisitor& visitor) override;

    FetchMode fetch_mode;
    Failure failure;

private:
    enum class Progress : uint8_t { Idle, BeforeFirstRow, AtRow, Running };

    void check_not_running() const;
    bool send(const Binding& parameter);
    // False on failure.
    bool step();
    void name_columns();

    ObjectRef connection_;
    Ref<Database> database_; // The collector is not shown this, since `compiled_` must go first.
    sqlite3_stmt* compiled_ = nullptr;
    std::vector<Binding> parameters_;
    std::vector<Binding> columns_;
    std::vector<StringRef> column_names_;
    Progress progress_ = Progress::Idle;
    int64_t changed_rows_ = 0;
};

void add_statement_class(Library& library);

} // namespace calf::pdo
