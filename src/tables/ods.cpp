#include <absl/strings/numbers.h>
#include <absl/strings/str_format.h>
#include <absl/strings/str_join.h>
#include <absl/strings/str_split.h>

#include <array>
#include <set>

#include "tables/numbers.hpp"
#include "tables/workbooks.hpp"
#include "tables/xml.hpp"

namespace portent {
namespace {

std::size_t count_in(XmlNode node, std::string_view attribute) {
  std::uint32_t count = 0;
  return absl::SimpleAtoi(node.attribute(attribute), &count) ? count : 1;
}

void append_text(std::string* text, XmlNode node) {
  if (node.is_text()) *text += node.text();
  if (node.name() == "s" || node.name() == "tab") *text += ' ';
  if (node.name() == "line-break") *text += '\n';
  for (const XmlNode child : node.children()) append_text(text, child);
}

/// "PT09H05M00S" as "09:05:00".
std::string time_of_day(const std::string& duration) {
  const std::vector<std::string_view> parts = absl::StrSplit(duration, absl::ByAnyChar("PTHMS."), absl::SkipEmpty());
  std::array<int, 3> clock{};
  for (std::size_t i = 0; i < clock.size(); ++i) {
    if (i >= parts.size() || !absl::SimpleAtoi(parts[i], &clock[i])) return duration;
  }
  return absl::StrFormat("%02d:%02d:%02d", clock[0], clock[1], clock[2]);
}

/// The value itself, since what the cell shows is rounded and in the author's language.
std::string value_of(XmlNode cell) {
  if (std::string date = cell.attribute("date-value"); !date.empty()) return date;
  if (const std::string time = cell.attribute("time-value"); !time.empty()) return time_of_day(time);
  if (double number = 0; absl::SimpleAtod(cell.attribute("value"), &number)) return exact_text(number);
  const std::vector<XmlNode> paragraphs = cell.children("p");
  return paragraphs.empty() ? cell.attribute("string-value") : absl::StrJoin(paragraphs, "\n", append_text);
}

class OdsReader {
 public:
  explicit OdsReader(const std::string& name) : book_(name) {}

  std::vector<Worksheet> read(const Bytes& content) && {
    stream_xml(content, "table-row", [&](XmlNode row) { read_row(row); }, [&](XmlNode element) { open(element); });
    fill_merged_cells();
    return std::move(book_).finish();
  }

 private:
  struct Merge {
    std::size_t column, first_line, last_line;
  };

  void open(XmlNode element) {
    if (element.name() == "style") style_ = element.attribute("name");
    if (element.name() == "table-properties" && element.attribute("display") == "false") hidden_styles_.insert(style_);
    if (element.name() != "table") return;
    fill_merged_cells();
    book_.add_sheet(element.attribute("name"), hidden_styles_.contains(element.attribute("style-name")));
    line_ = 1;
  }

  void read_row(XmlNode row) {
    struct Run {
      std::size_t first, end;
      std::string value;
    };
    std::vector<Run> runs;
    std::size_t column = 0;
    for (const XmlNode cell : row.children()) {
      if (!cell.name().ends_with("table-cell")) continue;
      const std::size_t end = column + count_in(cell, "number-columns-repeated");
      if (std::string value = value_of(cell); !value.empty() && end > column)
        runs.push_back({column, end, std::move(value)});
      if (const std::size_t span = count_in(cell, "number-rows-spanned"); span > 1)
        merges_.push_back({column, line_, line_ + span - 1});
      column = end;
    }
    const std::size_t end_line = line_ + count_in(row, "number-rows-repeated");
    for (; !runs.empty() && line_ < end_line; ++line_) {
      for (const Run& run : runs) {
        for (column = run.first; column < run.end; ++column) book_.set(line_, column, run.value);
      }
    }
    line_ = end_line;
  }

  void fill_merged_cells() {
    for (const Merge& merge : merges_) book_.fill_down(merge.column, merge.first_line, merge.last_line);
    merges_.clear();
  }

  WorkbookBuilder book_;
  std::size_t line_ = 1;
  std::vector<Merge> merges_;
  std::string style_;
  std::set<std::string> hidden_styles_;
};

}  // namespace

std::vector<Worksheet> read_ods(const std::string& name, const ZipParts& parts) {
  return OdsReader(name).read(parts.at("content.xml"));
}

}  // namespace portent
