#include "ingest/input_records.hpp"

#include <absl/strings/ascii.h>
#include <absl/strings/strip.h>

#include "files/file_names.hpp"
#include "ingest/roles.hpp"
#include "ingest/table_records.hpp"
#include "ingest/tick_lines.hpp"
#include "tables/column_names.hpp"
#include "tables/read_table.hpp"

namespace portent {
namespace {

Records read_with(const std::function<Table(TableOptions)>& read, const InputOptions& options, Need need,
                  bool has_company) {
  std::vector<std::string> unloaded_texts;
  TableOptions columns = table_options(options, need, unloaded_texts);
  if (has_company && need != Need::Events)
    columns.wanted.insert(columns.wanted.end(), usual_names("id").begin(), usual_names("id").end());
  Records records = records_from_table(read(std::move(columns)), options, need);
  InputSummary& summary = records.inputs[0];
  for (std::string& name : unloaded_texts) {
    std::pair<std::string, std::string> rival("text", std::move(name));
    const auto is_among_pairs = [&](const auto& pairs) { return std::ranges::find(pairs, rival) != pairs.end(); };
    if (!records.are_events && !is_among_pairs(summary.columns) && !is_among_pairs(summary.rivals))
      summary.rivals.push_back(std::move(rival));
  }
  return records;
}

Records read_part(const Part& part, const InputOptions& options, Need need, bool has_company) {
  const Content content =
      decode(part, {options.format, options.encoding, need != Need::Posts && options.columns.empty()});
  if (content.format == Format::TickLines) {
    if (need == Need::Posts) throw UsageError("--format spmf holds events, and this command reads posts.");
    Records records = records_from_tick_lines(content.bytes, options.time);
    if (part.may_be_stray && has_company && records.size() == 1)
      throw NotData(part.bytes.name + ": it holds one number.");
    if (need == Need::Archive) records.weight.assign(records.size(), 1);
    return records;
  }
  const auto read = [&](TableOptions columns) {
    // Beside the tweets of an X archive lie its private messages, which must not be taken for posts.
    if (part.may_be_stray && format_extension(part.bytes.name) == ".js") columns.choose = nullptr;
    return table_of(content, columns);
  };
  return read_with(read, options, need, has_company);
}

Records left_out(const std::string& name, std::string_view reason) {
  // A message starts with its place.
  if (absl::ConsumePrefix(&reason, name)) reason.remove_prefix(std::min(reason.size(), reason.find(": ") + 2));
  return {.inputs = {{.name = name, .left_out = std::string(reason)}}};
}

}  // namespace

Records records_from_part(const Part& part, const InputOptions& options, Need need, bool has_company) {
  if (!part.left_out.empty()) return left_out(part.bytes.name, part.left_out);
  try {
    return read_part(part, options, need, has_company);
  } catch (const NotData& fault) {
    if (!part.may_be_stray || !has_company) throw;
    return left_out(part.bytes.name, fault.what());
  }
}

Records records_from_source(const Source& source, const InputOptions& options, Need need, bool has_company) {
  return read_with([&](const TableOptions& columns) { return read_table(source, columns); }, options, need,
                   has_company);
}

}  // namespace portent
