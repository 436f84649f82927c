#include <absl/strings/ascii.h>
#include <absl/strings/match.h>
#include <absl/strings/numbers.h>
#include <absl/strings/str_cat.h>
#include <absl/strings/str_replace.h>

#include <cmath>

#include "core/error.hpp"
#include "core/zone.hpp"
#include "tables/numbers.hpp"
#include "tables/workbooks.hpp"
#include "tables/xml.hpp"

namespace portent {
namespace {

/// A cell stores a date as a number of days, and only its style says that it is one.
enum class Style : std::uint8_t { Number, Date, TimeOfDay };

Style built_in_style(std::size_t id) {
  const auto within = [&](std::size_t first, std::size_t last) { return id >= first && id <= last; };
  if (within(18, 21) || within(32, 35) || within(45, 47)) return Style::TimeOfDay;
  return within(14, 22) || within(27, 36) || within(50, 58) ? Style::Date : Style::Number;
}

Style custom_style(std::string_view code) {
  std::string letters;
  for (std::size_t i = 0; i < code.size(); ++i) {
    if (code[i] == '"' || code[i] == '[') {
      i = std::min(code.find(code[i] == '"' ? '"' : ']', i + 1), code.size());
    } else if (code[i] == '\\' || code[i] == '_' || code[i] == '*') {
      ++i;
    } else {
      letters += absl::ascii_tolower(code[i]);
    }
  }
  if (letters.find_first_of("dy") != std::string::npos) return Style::Date;
  return letters.find_first_of("hs") != std::string::npos ? Style::TimeOfDay : Style::Number;
}

std::size_t number_in(std::string_view text, std::size_t otherwise) {
  std::uint32_t number = 0;
  return absl::SimpleAtoi(text, &number) ? number : otherwise;
}

struct CellPlace {
  std::size_t column = 0;
  std::size_t line = 0;
};

/// Reads "C12".
CellPlace cell_place(std::string_view reference) {
  std::size_t column = 0;
  for (; !reference.empty() && absl::ascii_isupper(reference[0]); reference.remove_prefix(1))
    column = column * 26 + (reference[0] - 'A' + 1);
  return {column - 1, number_in(reference, 0)};
}

/// A string is one run of text, or several in different type.
std::string string_in(XmlNode item) {
  std::string text = item.child("t").text();
  for (const XmlNode run : item.children("r")) text += run.child("t").text();
  return absl::StrContains(text, "_x") ? absl::StrReplaceAll(text, {{"_x000D_", "\r"}, {"_x005F_", "_"}}) : text;
}

class XlsxReader {
 public:
  XlsxReader(const std::string& name, const ZipParts& parts) : name_(name), parts_(parts), book_(name) {}

  std::vector<Worksheet> read() && {
    std::map<std::string, std::string> sheet_paths;
    stream_xml(part("xl/_rels/workbook.xml.rels"), "Relationship", [&](XmlNode relation) {
      const std::string target = relation.attribute("Target");
      const std::string path = target.starts_with('/') ? target.substr(1) : "xl/" + target;
      const std::string type = relation.attribute("Type");
      if (type.ends_with("/worksheet")) sheet_paths[relation.attribute("Id")] = path;
      if (type.ends_with("/styles") && parts_.contains(path)) read_styles(part(path));
      if (type.ends_with("/sharedStrings") && parts_.contains(path))
        stream_xml(part(path), "si", [&](XmlNode item) { strings_.push_back(string_in(item)); });
    });
    visit_xml(part("xl/workbook.xml"), "", [&](XmlNode workbook) {
      const std::string system = workbook.child("workbookPr").attribute("date1904");
      counts_from_1904_ = system == "1" || system == "true";
      for (const XmlNode sheet : workbook.child("sheets").children("sheet")) {
        const auto path = sheet_paths.find(sheet.attribute("id"));
        if (path == sheet_paths.end()) continue;  // A chart.
        book_.add_sheet(sheet.attribute("name"), absl::EndsWithIgnoreCase(sheet.attribute("state"), "hidden"));
        read_sheet(part(path->second));
      }
    });
    return std::move(book_).finish();
  }

 private:
  const Bytes& part(std::string_view path) const {
    const auto found = parts_.find(path);
    if (found == parts_.end()) throw Error(absl::StrCat(name_, ": the workbook lacks ", path, ". Save it again."));
    return found->second;
  }

  void read_styles(const Bytes& xml) {
    visit_xml(xml, "", [&](XmlNode root) {
      std::map<std::string, Style> custom;
      for (const XmlNode format : root.child("numFmts").children("numFmt"))
        custom[format.attribute("numFmtId")] = custom_style(format.attribute("formatCode"));
      for (const XmlNode style : root.child("cellXfs").children("xf")) {
        const std::string id = style.attribute("numFmtId");
        styles_.push_back(custom.contains(id) ? custom[id] : built_in_style(number_in(id, 0)));
      }
    });
  }

  void read_sheet(const Bytes& xml) {
    std::size_t line = 0;
    const auto read_row = [&](XmlNode row) {
      line = number_in(row.attribute("r"), line + 1);
      std::size_t column = 0;
      for (const XmlNode cell : row.children("c")) {
        if (const std::string place = cell.attribute("r"); !place.empty()) column = cell_place(place).column;
        book_.set(line, column++, value_of(cell));
      }
    };
    stream_xml(xml, "row", read_row, [&](XmlNode element) {
      if (element.name() != "mergeCell") return;
      const std::string range = element.attribute("ref");
      const CellPlace top = cell_place(range.substr(0, range.find(':')));
      book_.fill_down(top.column, top.line, cell_place(range.substr(range.find(':') + 1)).line);
    });
  }

  std::string value_of(XmlNode cell) const {
    const std::string type = cell.attribute("t");
    if (type == "inlineStr") return string_in(cell.child("is"));
    std::string value = cell.child("v").text();
    if (type == "s" && !value.empty()) {
      const std::size_t index = number_in(value, strings_.size());
      if (index >= strings_.size()) throw Error(name_ + ": the workbook is damaged. Open it, and save it again.");
      return strings_[index];
    }
    double number = 0;
    if ((!type.empty() && type != "n") || !absl::SimpleAtod(value, &number)) return value;
    const std::size_t index = number_in(cell.attribute("s"), 0);
    const Style style = index < styles_.size() ? styles_[index] : Style::Number;
    constexpr double kDaysToYear10000 = 2'958'466;
    if (style != Style::Number && std::abs(number) < kDaysToYear10000) return time_of(number, style);
    return value.find_first_of(".eE") == std::string::npos ? value : exact_text(number);
  }

  std::string time_of(double days, Style style) const {
    const Seconds seconds = std::llround(days * kDay) - (counts_from_1904_ ? 24'107 : 25'569) * kDay;
    const std::string time = iso_time(seconds);
    if (style == Style::TimeOfDay && days < 1) return time.substr(time.find('T') + 1);
    return seconds % kDay == 0 ? time.substr(0, time.find('T')) : time;
  }

  const std::string& name_;
  const ZipParts& parts_;
  WorkbookBuilder book_;
  std::vector<std::string> strings_;
  std::vector<Style> styles_;
  bool counts_from_1904_ = false;
};

}  // namespace

std::vector<Worksheet> read_xlsx(const std::string& name, const ZipParts& parts) {
  return XlsxReader(name, parts).read();
}

}  // namespace portent
