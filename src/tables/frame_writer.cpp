#include "tables/frame_writer.hpp"

#include <absl/strings/ascii.h>
#include <simdjson.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <map>
#include <mutex>
#include <utility>

#include "core/error.hpp"
#include "core/zone.hpp"
#include "files/output_file.hpp"
#include "tables/cell_text.hpp"
#include "tables/parquet_file.hpp"

namespace portent {
namespace {

void append_csv(std::string& out, std::string_view text) {
  const bool quoted = std::ranges::any_of(
      text, [](char c) { return c == ',' || c == '"' || c == '\n' || c == '\r' || c == ';' || c == '\t'; });
  if (quoted) out += '"';
  if (looks_like_formula(text)) out += '\'';
  for (std::size_t quote = 0; quoted && (quote = text.find('"')) != std::string_view::npos;
       text.remove_prefix(quote + 1)) {
    out.append(text.substr(0, quote + 1)) += '"';
  }
  out += text;
  if (quoted) out += '"';
}

void append_json(std::string& out, std::string_view text) {
  thread_local simdjson::builder::string_builder builder;
  builder.clear();
  builder.escape_and_append_with_quotes(text);
  out += builder.view().value();
}

/// Frames as lines of CSV or JSON. Labels are escaped once, however many rows and frames repeat them.
class LineEncoder {
 public:
  explicit LineEncoder(bool json) : json_(json), append_text_(json ? append_json : append_csv) {}

  std::string header(const Frame& frame) const {
    std::string line;
    if (json_) return line;
    for (const Column& column : frame.columns) line.append(column.name) += ',';
    line.back() = '\n';
    return line;
  }

  std::string lines(const Frame& frame) {
    std::vector<std::string> leads;
    std::vector<const Strings*> labels;
    for (const Column& column : frame.columns) {
      const auto* values = std::get_if<Labels>(&column.values);
      labels.push_back(values != nullptr ? &escaped(values->names) : nullptr);
      leads.push_back(json_ ? (leads.empty() ? "{\"" : ",\"") + column.name + "\":" : leads.empty() ? "" : ",");
    }
    std::string out;
    const std::size_t rows = frame.rows();
    for (std::size_t row = 0; row < rows; ++row) {
      if (row == kSampleRows) out.reserve(out.size() * (rows / kSampleRows + 1) * 3 / 2);
      for (std::size_t i = 0; i < leads.size(); ++i) {
        for (const char c : leads[i]) out += c;
        std::visit([&](const auto& values) { append(out, values, row, labels[i]); }, frame.columns[i].values);
      }
      if (json_) out += '}';
      out += '\n';
    }
    return out;
  }

 private:
  static constexpr std::size_t kSampleRows = 64;

  template <class Values>
  void append(std::string& out, const Values& values, std::size_t row, const Strings* labels) const {
    if constexpr (std::is_same_v<Values, Labels>) {
      out += (*labels)[values.ids[row]];
    } else if constexpr (std::is_same_v<Values, Strings>) {
      append_text_(out, values[row]);
    } else if constexpr (std::is_same_v<Values, Instants>) {
      append_text_(out, iso_time(values.seconds[row]) + 'Z');
    } else if (std::is_same_v<Values, Integers> || std::isfinite(values[row])) {
      std::array<char, 32> digits;
      out.append(digits.data(), std::to_chars(digits.begin(), digits.end(), values[row]).ptr - digits.data());
    } else if (json_) {
      out += "null";
    }
  }

  const Strings& escaped(const std::shared_ptr<const Strings>& names) {
    const std::scoped_lock lock(mutex_);
    const auto [entry, is_new] = escaped_.try_emplace(names);
    for (std::size_t i = 0; is_new && i < names->size(); ++i) {
      append_text_(entry->second.bytes, (*names)[i]);
      entry->second.push_back({});
    }
    return entry->second;
  }

  bool json_;
  void (*append_text_)(std::string&, std::string_view);
  std::mutex mutex_;
  std::map<std::shared_ptr<const Strings>, Strings> escaped_;
};

class LineSink : public FrameSink {
 public:
  LineSink(const std::filesystem::path& path, bool json, bool durable) : file_(path, durable), encoder_(json) {}

  std::function<void()> prepare(Frame frame) override {
    return [this, header = encoder_.header(frame), lines = encoder_.lines(frame)] {
      if (!std::exchange(started_, true)) file_.write(header);
      file_.write(lines);
    };
  }
  void finish() override { file_.commit(); }

 private:
  OutputFile file_;
  LineEncoder encoder_;
  bool started_ = false;
};

class MemorySink : public FrameSink {
 public:
  explicit MemorySink(std::vector<Frame>& frames) : frames_(frames) {}

  std::function<void()> prepare(Frame frame) override {
    return [this, frame = std::move(frame)]() mutable { frames_.push_back(std::move(frame)); };
  }
  void finish() override {}

 private:
  std::vector<Frame>& frames_;
};

}  // namespace

std::unique_ptr<FrameSink> open_output(const std::filesystem::path& path, bool durable) {
  const std::string extension = absl::AsciiStrToLower(path.extension().string());
  if (path.empty() || path == "-") return std::make_unique<LineSink>("", false, false);
  if (extension == ".parquet") return open_parquet_output(path, kLargeRowGroup, durable);
  if (extension == ".csv" || extension == ".jsonl" || std::filesystem::is_other(path)) {
    return std::make_unique<LineSink>(path, extension == ".jsonl", durable);
  }
  throw UsageError(path.string() + ": the format follows the extension. End the name in .csv, .parquet or .jsonl.");
}

std::unique_ptr<FrameSink> gather_frames(std::vector<Frame>& frames) { return std::make_unique<MemorySink>(frames); }

void write_frame(const std::filesystem::path& path, Frame frame) {
  const auto sink = open_output(path);
  sink->write(std::move(frame));
  sink->finish();
}

std::string to_csv(const Frame& frame) {
  LineEncoder encoder(false);
  return "\ufeff" + encoder.header(frame) + encoder.lines(frame);
}

}  // namespace portent
