#include "store/grades.hpp"

#include <absl/strings/str_cat.h>
#include <sqlite3.h>

#include <memory>

#include "store/folder.hpp"

namespace portent {
namespace {

namespace fs = std::filesystem;

constexpr int kGradesFormat = 1;
constexpr int kBusyMilliseconds = 10'000;

/// Open for one call only, since a new run moves the file to another folder.
class Database {
 public:
  using Statement = std::unique_ptr<sqlite3_stmt, decltype(&sqlite3_finalize)>;

  Database(const fs::path& folder, int flags) : path_(fs::absolute(folder / study_file::kGrades)) {
    sqlite3* handle = nullptr;
    const int status = sqlite3_open_v2(path_.c_str(), &handle, flags, nullptr);
    handle_.reset(handle);
    check(status);
    sqlite3_busy_timeout(handle, kBusyMilliseconds);
    // A commit ends by deleting the journal. Only EXTRA waits for that, without which a power cut may undo the grade.
    run("PRAGMA synchronous = EXTRA");
  }

  void run(const std::string& sql) { check(sqlite3_exec(handle_.get(), sql.c_str(), nullptr, nullptr, nullptr)); }

  /// `texts` must outlive the statement.
  Statement prepare(const char* sql, std::initializer_list<std::string_view> texts = {}) {
    sqlite3_stmt* handle = nullptr;
    check(sqlite3_prepare_v2(handle_.get(), sql, -1, &handle, nullptr));
    Statement statement(handle, sqlite3_finalize);
    int position = 0;
    for (const std::string_view text : texts)
      check(sqlite3_bind_text64(handle, ++position, text.data(), text.size(), SQLITE_STATIC, SQLITE_UTF8));
    return statement;
  }

  /// Whether there is another row.
  bool step(const Statement& statement) { return check(sqlite3_step(statement.get())) == SQLITE_ROW; }

  /// False for the empty file that a study starts with.
  bool has_schema() {
    const Statement query = prepare("PRAGMA user_version");
    step(query);
    const int format = sqlite3_column_int(query.get(), 0);
    if (format > kGradesFormat) {
      throw Error(absl::StrCat(path_.string(), ": the grades have format ", format,
                               ", from a newer Portent. Upgrade Portent."));
    }
    return format > 0;
  }

 private:
  int check(int status) const {
    if (status == SQLITE_OK || status == SQLITE_ROW || status == SQLITE_DONE) return status;
    throw Error(absl::StrCat(path_.string(), ": ", sqlite3_errmsg(handle_.get()),
                             ". Check that the file can be written, or move it away to start without grades."));
  }

  fs::path path_;
  std::unique_ptr<sqlite3, decltype(&sqlite3_close)> handle_{nullptr, sqlite3_close};
};

std::string text_at(const Database::Statement& row, int column) {
  const auto* text = reinterpret_cast<const char*>(sqlite3_column_text(row.get(), column));
  return {text, text + sqlite3_column_bytes(row.get(), column)};
}

}  // namespace

void set_grade(const Study& study, std::string_view antecedent, std::string_view consequent, std::optional<int> grade) {
  if (grade && (*grade < 0 || *grade > kTopGrade))
    throw UsageError(absl::StrCat("the grade ", *grade, " is out of range. Give a whole number from 0 to 4."));
  if (antecedent.empty() || consequent.empty() || antecedent == consequent)
    throw UsageError("an episode has two different events. Name both.");
  // A run that swapped the folder in the middle of this would carry over a journal that undoes the grade.
  const FileLock no_swap = hold_in_place(study.folder());
  Database database(study.folder(), SQLITE_OPEN_READWRITE | SQLITE_OPEN_CREATE);
  database.run("BEGIN IMMEDIATE");
  if (!database.has_schema()) {
    database.run(absl::StrCat(
        "CREATE TABLE grades (antecedent TEXT NOT NULL, consequent TEXT NOT NULL, grade INTEGER NOT NULL CHECK (grade "
        "BETWEEN 0 AND 4), graded_at TEXT NOT NULL DEFAULT CURRENT_TIMESTAMP, PRIMARY KEY (antecedent, consequent)); "
        "PRAGMA user_version = ",
        kGradesFormat));
  }
  if (grade) {
    database.step(database.prepare("REPLACE INTO grades (antecedent, consequent, grade) VALUES (?, ?, ?)",
                                   {antecedent, consequent, std::to_string(*grade)}));
  } else {
    database.step(
        database.prepare("DELETE FROM grades WHERE antecedent = ? AND consequent = ?", {antecedent, consequent}));
  }
  database.run("COMMIT");
}

std::vector<Grade> read_grades(const fs::path& folder) {
  std::vector<Grade> grades;
  if (!fs::exists(folder / study_file::kGrades)) return grades;
  const FileLock no_swap = hold_in_place(folder);
  // For writing where that is allowed, so that SQLite can roll back after a crash.
  Database database(folder, SQLITE_OPEN_READWRITE);
  if (!database.has_schema()) return grades;
  const auto rows = database.prepare("SELECT antecedent, consequent, grade FROM grades ORDER BY 1, 2");
  while (database.step(rows)) grades.push_back({text_at(rows, 0), text_at(rows, 1), sqlite3_column_int(rows.get(), 2)});
  return grades;
}

}  // namespace portent
