#include "ingest/table_records.hpp"

#include <absl/strings/match.h>
#include <absl/strings/str_cat.h>
#include <absl/strings/strip.h>

#include <algorithm>
#include <deque>

#include "core/error.hpp"
#include "core/parallel.hpp"
#include "core/text.hpp"
#include "ingest/roles.hpp"
#include "ingest/weight_choice.hpp"
#include "ingest/wide_table.hpp"
#include "tables/cell_text.hpp"
#include "tables/column_names.hpp"
#include "tables/numbers.hpp"

namespace portent {
namespace {

enum class Fate : std::uint8_t { Kept, Blank, NotHappened, NotTellable, NoTime, BadTime, BadWeight, TooLong, NoEvent };

using Standing = GivenEvent::Standing;

constexpr double kMaxWeight = 1e15;

/// Fills the records of one table, a batch at a time and from many threads.
class RowReader {
 public:
  RowReader(const Table& table, const Roles& roles, Records& records)
      : table_(table),
        roles_(roles),
        records_(records),
        decimal_mark_(roles.weight ? weight_decimal_mark(table, *roles.weight) : '.') {}

  Fate read(const Batch& batch, std::size_t row, GivenEvents& events, std::deque<std::string>& texts) {
    batch_ = &batch;
    row_ = row;
    const std::size_t out = batch.first_row + row;
    if (records_.time[out] == kNoTime)
      return is_header() ? Fate::Blank : is_missing(cell(roles_.time.date[0])) ? Fate::NoTime : Fate::BadTime;
    const Standing standing = standing_of_row();
    const bool keeps_post = roles_.post && !roles_.texts.empty();
    if (standing != Standing::Counts && !keeps_post)
      return standing == Standing::NoEvent       ? Fate::Blank
             : standing == Standing::NotHappened ? Fate::NotHappened
                                                 : Fate::NotTellable;
    if (roles_.weight) {
      const auto weight = is_missing(cell(roles_.weight)) ? 0 : parse_number(cell(roles_.weight), decimal_mark_);
      if (!weight) return Fate::BadWeight;
      records_.weight[out] = static_cast<float>(std::clamp(*weight, 0.0, kMaxWeight));
    }
    if (roles_.are_events()) {
      GivenEvent event = roles_.event ? GivenEvent::named(cell(roles_.event)) : triple();
      if (event.verb.empty() && standing == Standing::Counts) return Fate::NoEvent;
      if (keeps_post) {
        const bool is_later = out > 0 && bare_cell(table_.cell(*roles_.post, out - 1)) == cell(roles_.post);
        event.place = is_later ? GivenEvent::Place::Later : GivenEvent::Place::First;
        event.standing = standing;
      }
      if (event.subject.size() + event.verb.size() + event.object.size() > kMaxPostBytes) return Fate::TooLong;
      records_.event[out] = events.id(event);
    }
    if (roles_.texts.empty()) return Fate::Kept;
    std::string_view text;
    for (std::size_t i = 0; text.empty() && i < roles_.texts.size(); ++i) text = cell(roles_.texts[i]);
    if (text.size() > kMaxPostBytes) return Fate::TooLong;
    if (auto plain = unwrap_text(text)) text = texts.emplace_back(std::move(*plain));
    records_.text[out] = text;
    // Twitter's "source" is the markup of a link to an app.
    if (roles_.source && !cell(roles_.source).starts_with('<')) records_.source[out] = cell(roles_.source);
    if (roles_.id) records_.given_id[out] = cell(roles_.id);
    if (roles_.link) records_.link[out] = cell(roles_.link);
    return Fate::Kept;
  }

 private:
  std::string_view cell(std::optional<std::size_t> column) const {
    return column ? bare_cell(batch_->columns[*column][row_]) : std::string_view();
  }

  Standing standing_of_row() const {
    const std::string_view mode = cell(roles_.mode);
    if (mode == "none") return Standing::NoEvent;
    if (!mode.empty() && !absl::EqualsIgnoreCase(mode, "happened")) return Standing::NotHappened;
    return cell(roles_.tellable) == "0" ? Standing::NotTellable : Standing::Counts;
  }

  /// Where files were joined, the header comes again.
  bool is_header() const {
    return !cell(roles_.time.date[0]).empty() && column_key(absl::StripPrefix(cell(roles_.time.date[0]), "\ufeff")) ==
                                                     column_key(table_.columns[roles_.time.date[0]]);
  }

  GivenEvent triple() const {
    return {roles_.subject_class ? GivenEvent::Form::Extracted : GivenEvent::Form::Coded,
            cell(roles_.subject),
            cell(roles_.verb),
            cell(roles_.object),
            cell(roles_.subject_class),
            cell(roles_.object_class)};
  }

  const Table& table_;
  const Roles& roles_;
  Records& records_;
  char decimal_mark_;
  const Batch* batch_ = nullptr;
  std::size_t row_ = 0;
};

std::string reason(Fate fate, const Table& table, const Roles& roles, std::size_t row) {
  const auto shown = [&](std::size_t column) {
    return absl::StrCat(excerpt(table.cell(column, row)), " in the column ", excerpt(table.columns[column]));
  };
  switch (fate) {
    case Fate::NoTime:
      return "the row has no date in the column " + excerpt(roles.time.name(table)) +
             ". Give it one, or choose another column with --time-column.";
    case Fate::BadTime: {
      const std::string cell = roles.time.date_text(table, row);
      return absl::StrCat(excerpt(cell), " in the column ", excerpt(roles.time.name(table)), " ", time_fault(cell));
    }
    case Fate::BadWeight:
      return shown(*roles.weight) + " is not a number. Correct it, or choose another column with --weight-column.";
    case Fate::TooLong:
      return "the text is longer than the limit of " + with_commas(kMaxPostBytes) +
             " bytes. Shorten it, or choose a column of headlines with --text-column.";
    default:
      return "the row names no event. Fill it in or remove the row.";
  }
}

}  // namespace

Records records_from_table(const Table& table, const InputOptions& options, Need need) {
  if (const std::vector<std::size_t> texts = side_by_side_texts(table, options); !texts.empty()) {
    const Table stacked = texts.size() > 1 ? stack_columns(table, texts) : table;
    InputOptions named = options;
    named.text_column = texts.size() > 1 ? stacked.columns.back() : table.columns[texts[0]];
    return records_from_table(stacked, named, need);
  }
  InputSummary summary{.name = table.name, .skipped = table.skipped};
  if (table.rows() == 0 && !table.skipped.empty()) throw Error(table.skipped[0].where + ": " + table.skipped[0].reason);
  // An empty list in JSON has no columns to find.
  if (table.rows() == 0 && table.all_columns.empty()) return {.inputs = {summary}};
  const Roles roles = find_roles(table, options, need, summary);
  TimeColumn times = read_time_column(table, roles.time, options.time, roles.are_events());
  Records records{.are_events = roles.are_events(), .dated = times.dated, .time = std::move(times.times)};

  const std::size_t rows = table.rows();
  if (need != Need::Events) records.weight.assign(rows, 1);
  if (roles.are_events()) records.event.resize(rows);
  if (!roles.texts.empty()) {
    records.text.resize(rows);
    records.source.resize(rows);
    records.given_id.resize(roles.id ? rows : 0);
    records.link.resize(roles.link ? rows : 0);
  }

  std::vector<Fate> fates(rows);
  const auto texts = std::make_shared<std::vector<std::deque<std::string>>>(table.batches.size());
  records.memory = {table.memory, texts};
  // Each share of the batches numbers its events by itself, and the shares are then joined.
  const std::size_t grain = table.batches.size() / thread_count() + 1;
  std::vector<GivenEvents> events(thread_count());
  const RowReader prototype(table, roles, records);
  parallel_ranges(table.batches.size(), grain, [&](std::size_t first, std::size_t last) {
    RowReader reader = prototype;
    for (std::size_t i = first; i < last; ++i) {
      const Batch& batch = table.batches[i];
      for (std::size_t row = 0; row < batch.rows; ++row) {
        fates[batch.first_row + row] = reader.read(batch, row, events[first / grain], (*texts)[i]);
      }
    }
  });
  for (std::size_t first = grain; roles.are_events() && first < table.batches.size(); first += grain) {
    const std::size_t end = first + grain < table.batches.size() ? table.batches[first + grain].first_row : rows;
    events[0].take_in(events[first / grain],
                      std::span(records.event).first(end).subspan(table.batches[first].first_row));
  }
  records.events = std::move(events[0]);

  summary.rows = rows + table.skipped.size();
  std::size_t undated = 0;
  for (std::size_t row = 0; row < rows; ++row) {
    const Fate fate = fates[row] == Fate::NoTime && table.is_blank(row) ? Fate::Blank : fates[row];
    if (fate == Fate::Kept) continue;
    summary.rows -= fate == Fate::Blank ? 1 : 0;
    undated += fate == Fate::NoTime ? 1 : 0;
    records.not_happened += fate == Fate::NotHappened ? 1 : 0;
    records.not_tellable += fate == Fate::NotTellable ? 1 : 0;
    if (fate >= Fate::NoTime) summary.skipped.push_back({table.locate(row), reason(fate, table, roles, row)});
  }
  // Scrapers leave some pages undated, which is no sign of misreading unless most are.
  refuse_many_skipped(summary, options.max_skipped, 2 * undated < summary.rows ? undated : 0);
  if (need == Need::Archive) {
    summary.locate = [locate = table.locate, fates, rows = std::vector<std::size_t>()](std::size_t kept) mutable {
      for (std::size_t row = rows.empty() ? 0 : rows.back() + 1; rows.size() <= kept; ++row) {
        if (fates[row] == Fate::Kept) rows.push_back(row);
      }
      return locate(rows[kept]);
    };
  }
  if (std::ranges::any_of(fates, [](Fate fate) { return fate != Fate::Kept; })) {
    records.filter([&](std::size_t row) { return fates[row] == Fate::Kept; });
  }
  records.inputs.push_back(std::move(summary));
  if (roles.texts.empty()) records.memory.clear();
  return records;
}

}  // namespace portent
