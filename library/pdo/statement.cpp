#include "library/pdo/statement.h"

#include <algorithm>

#include "library/standard/files/opening.h"
#include "runtime/operations/comparison.h"
#include "runtime/values/ascii.h"

namespace calf::pdo {
namespace {

class RowIterator final : public ObjectIterator {
public:
    explicit RowIterator(Object& statement) : statement_(statement) { next(); }

    void rewind() override {}
    bool valid() override { return !row_.is_undef(); }
    Value current() override { return valid() ? row_ : Value(); }
    Value key() override { return valid() ? Value(index_) : Value(); }
    void next() override {
        auto& statement = statement_->native<Statement>();
        row_ = statement.advance() ? shape_row(statement, FetchMode(statement.fetch_mode)) : Value::undef();
        ++index_;
    }

    void visit_children(ChildVisitor& visitor) override {
        visitor.visit(statement_);
        visitor.visit(row_);
    }

private:
    ObjectRef statement_;
    Value row_;
    int64_t index_ = -1;
};

void put(std::vector<Statement::Binding>& bindings, Statement::Binding binding) {
    const auto known = std::ranges::find_if(
        bindings, [&](const Statement::Binding& each) { return strictly_equal(each.key, binding.key); });
    if (known == bindings.end()) return bindings.push_back(std::move(binding));
    std::swap(*known, binding);
}

// A parameter's name may be given without its colon.
Value parameter_key(Value key) {
    if (!key.is_string() || key.as_string().view().starts_with(':')) return key;
    return String::concat(":", key.as_string());
}

Value stream_of(const String& bytes) {
    const Ref<files::Stream> stream =
        files::make_stream(files::make_memory_device(files::MemoryAccess::ReadWrite), "rb");
    stream->write(bytes);
    stream->rewind();
    return stream;
}

} // namespace

Statement::~Statement() {
    if (compiled_ == nullptr) return;
    const bool was_dropping = std::exchange(database_->is_dropping_statement, true);
    sqlite().sqlite3_finalize(compiled_);
    database_->is_dropping_statement = was_dropping;
}

void Statement::attach_to(Object& connection, Database& database, sqlite3_stmt* compiled) {
    connection_ = connection;
    database_ = database;
    compiled_ = compiled;
    fetch_mode.mode = database.default_fetch_mode;
    failure.state = "";
}

Database& Statement::database() const {
    if (!database_) throw_error("{} object is uninitialized", object().cls().display_name());
    return *database_;
}

void Statement::check_not_running() const {
    database();
    if (progress_ == Progress::Running) throw_error("A statement cannot be used by a function that it calls");
}

void Statement::bind_parameter(Binding binding) {
    binding.key = parameter_key(std::move(binding.key));
    put(parameters_, std::move(binding));
}

void Statement::bind_column(Binding binding) {
    put(columns_, std::move(binding));
}

bool Statement::send(const Binding& parameter) {
    const int64_t type = parameter.type & kTypeBits;
    const Value given = parameter.value.deref();
    Value value;
    if (type == kLargeObject && given.is_resource()) {
        files::Stream* stream = files::as_open_stream(given.as<Resource>());
        if (stream == nullptr) return fail("HY105", "Expected a stream resource");
        value = stream->read_all();
    } else if (type != kNull && given.is_set()) {
        value = type == kInt || type == kBool ? Value(to_int(given)) : Value(to_string(given));
    }
    close_cursor(); // A conversion may have run the statement.
    const int index =
        parameter.key.is_int()
            ? static_cast<int>(std::min<int64_t>(parameter.key.as_int(), INT_MAX))
            : sqlite().sqlite3_bind_parameter_index(compiled_, parameter.key.as_string().c_str());
    int status = SQLITE_OK;
    if (value.is_string()) {
        const String& text = value.as_string();
        status =
            type == kLargeObject
                ? sqlite().sqlite3_bind_blob64(compiled_, index, text.data(), text.size(), SQLITE_TRANSIENT)
                : sqlite().sqlite3_bind_text64(compiled_, index, text.data(), text.size(), SQLITE_TRANSIENT,
                                               SQLITE_UTF8);
    } else {
        status = value.is_int() ? sqlite().sqlite3_bind_int64(compiled_, index, value.as_int())
                                : sqlite().sqlite3_bind_null(compiled_, index);
    }
    return status == SQLITE_OK || database_->fail_as_sqlite_did(failure);
}

bool Statement::execute(const Array* parameters) {
    close_cursor();
    failure = {};
    if (compiled_ == nullptr) return false;
    if (parameters != nullptr) {
        std::vector<Binding> given;
        for (const auto [key, value] : *parameters) {
            given.push_back({key.is_int() ? Value(std::min<int64_t>(key.as_int(), INT_MAX) + 1)
                                          : parameter_key(key.to_value()),
                             value.deref()});
        }
        parameters_.swap(given);
    }
    for (size_t index = 0; index < parameters_.size(); ++index) {
        if (!send(Binding(parameters_[index]))) return false;
    }
    if (!step()) return false;
    name_columns();
    changed_rows_ = progress_ == Progress::Idle ? sqlite().sqlite3_changes(database_->handle()) : 0;
    if (progress_ == Progress::AtRow) progress_ = Progress::BeforeFirstRow;
    return true;
}

bool Statement::step() {
    progress_ = Progress::Running;
    const int status = sqlite().sqlite3_step(compiled_);
    if (status != SQLITE_ROW) sqlite().sqlite3_reset(compiled_); // This keeps the error.
    progress_ = status == SQLITE_ROW ? Progress::AtRow : Progress::Idle;
    check_pending();
    return status == SQLITE_ROW || status == SQLITE_DONE || database_->fail_as_sqlite_did(failure);
}

void Statement::name_columns() {
    column_names_.clear();
    for (int column = 0; column < sqlite().sqlite3_column_count(compiled_); ++column) {
        std::string name = sqlite().sqlite3_column_name(compiled_, column);
        if (database_->letter_case != kNaturalCase)
            std::ranges::transform(name, name.begin(),
                                   database_->letter_case == kUpperCase ? to_upper : to_lower);
        column_names_.push_back(String::make(name));
    }
}

bool Statement::advance() {
    check_not_running();
    failure = {};
    if (progress_ == Progress::AtRow) step();
    if (progress_ == Progress::Idle) return false;
    progress_ = Progress::AtRow;
    for (size_t index = 0; index < columns_.size(); ++index) {
        const Binding bound = columns_[index];
        const auto named = std::ranges::find_if(
            column_names_, [&](const StringRef& name) { return strictly_equal(*name, bound.key); });
        if (bound.key.is_string() && named == column_names_.end()) continue;
        const int64_t column = bound.key.is_int() ? bound.key.as_int() - 1 : named - column_names_.begin();
        bound.value.as_reference().assign(column_value(column, bound.type & kTypeBits));
    }
    return true;
}

void Statement::close_cursor() {
    check_not_running();
    if (progress_ == Progress::Idle) return;
    progress_ = Progress::Running;
    sqlite().sqlite3_reset(compiled_);
    progress_ = Progress::Idle;
    check_pending();
}

Value Statement::column_value(int64_t column, std::optional<int64_t> type) const {
    if (column < 0) throw_value_error("Column index must be greater than or equal to 0");
    if (column >= column_count()) throw_value_error("Invalid column index");
    Value value;
    if (progress_ == Progress::AtRow)
        value = value_from_sqlite(sqlite().sqlite3_column_value(compiled_, static_cast<int>(column)));
    const int64_t null_mode = database_->null_mode;
    if (null_mode == kEmptyAsNull && value.is_string() && value.as_string().is_empty()) value = nullptr;
    if (value.is_null() || type == kNull) return null_mode == kNullAsEmpty ? Value(String::empty()) : Value();
    if (type == kString || database_->stringifies) return to_string(value);
    if (type == kInt) return to_int(value);
    if (type == kBool) return to_bool(value);
    return type == kLargeObject && value.is_string() ? stream_of(value.as_string()) : value;
}

Ref<ObjectIterator> Statement::iterate(bool by_reference) {
    if (by_reference) throw_error("An iterator cannot be used with foreach by reference");
    return make_cell<RowIterator>(object());
}

void Statement::visit_children(ChildVisitor& visitor) {
    visitor.visit(connection_);
    fetch_mode.visit_children(visitor);
    for (std::vector<Binding>* bindings : {&parameters_, &columns_}) {
        for (Binding& binding : *bindings) {
            visitor.visit(binding.value);
        }
    }
}

} // namespace calf::pdo
