#include "store/option_table.hpp"

#include <absl/strings/str_replace.h>

#include <array>

namespace portent {
namespace {

constexpr int kAllJobs = kExtractJob | kMineJob | kRunJob;
constexpr int kMining = kMineJob | kRunJob;
constexpr int kOfPosts = kExtractJob | kRunJob;
constexpr std::string_view kGeneral = "OPTIONS";
constexpr std::string_view kReading = "READING";

constexpr auto kOptions = std::to_array<OptionSpec>({
    {"min_sup", &Options::min_sup, kMining, kGeneral, "N", "How often an episode must occur (default: 3)"},
    {"max_interval", &Options::max_interval, kMining, kGeneral, "TICKS",
     "An episode's lag is less than this (default: 7)"},
    {"tick", &Options::tick, kMining, kGeneral, "LENGTH", "The step of time, such as 15m, 6h or 1w (default: 1d)"},
    {"timezone", &Options::timezone, kAllJobs, kReading, "ZONE",
     "Where days begin, and the zone of times that name none (default: UTC)"},
    {"date_order", &Options::date_order, kAllJobs, kReading, "dmy|mdy|ymd",
     "What 03/04/2012 means, where no other date settles it"},
    {"from", &Options::from, kRunJob, kGeneral, "DATE", "The first day to study"},
    {"to", &Options::to, kRunJob, kGeneral, "DATE", "The last day to study"},
    {"time_column", &Options::time_column, kAllJobs, kReading, "NAME", "The column of times"},
    {"text_column", &Options::text_column, kOfPosts, kReading, "NAME",
     "The column of headlines; or A,B,... where a row has several"},
    {"weight_column", &Options::weight_column, kOfPosts, kReading, "NAME", "The column of shares or reposts"},
    {"event_column", &Options::event_column, kMining, kReading, "NAME", "The column of events"},
    {"max_skipped", &Options::max_skipped, kAllJobs, kReading, "PERCENT",
     "Stop if more of a file's rows cannot be read (default: 5)"},
    {"columns", &Options::columns, kAllJobs, kReading, "A,B,...", "Names for the columns of files without a header"},
    {"encoding", &Options::encoding, kAllJobs, kReading, "NAME",
     "Of the files that are not UTF-8, such as windows-1252"},
    {"format", &Options::format, kAllJobs, kReading, "NAME",
     "csv, tsv, json, jsonl, parquet, feed or spmf, if the guess is wrong"},
    {"series", &Options::series, kRunJob, kGeneral, "NAME=FILE",
     "Turn a numeric series into events: NAME|rise|, fall, soar and plunge"},
    {"series_time", &Options::series_time, kRunJob, kGeneral, "HH:MM",
     "When in the day a series' values fall, if it has only dates"},
    {"kb", &Options::kb, kOfPosts, kReading, "FILE", "A knowledge base from 'portent kb import'"},
    {"corrections", &Options::corrections, kOfPosts, kReading, "FILE", "Your corrections to links and merges"},
    {"model", &Options::model, kRunJob, kGeneral, "MODEL", "Rank with a model from portent train"},
});

}  // namespace

std::string OptionSpec::flag() const { return "--" + absl::StrReplaceAll(key, {{"_", "-"}}); }

std::span<const OptionSpec> option_table() { return kOptions; }

}  // namespace portent
