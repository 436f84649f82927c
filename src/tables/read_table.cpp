#include "tables/read_table.hpp"

#include "tables/arrow_tables.hpp"
#include "tables/delimited.hpp"
#include "tables/feed.hpp"
#include "tables/json.hpp"
#include "tables/text_rows.hpp"

namespace portent {

Table table_of(const Content& content, const TableOptions& options) {
  switch (content.format) {
    case Format::Parquet:
      return read_parquet(content.bytes, options);
    case Format::Feed:
      return read_feed(content.bytes, declares_encoding(content.bytes.view) ? "" : options.encoding);
    case Format::Json:
    case Format::JsonLines:
      return read_json(content.bytes, content.format == Format::JsonLines, options);
    case Format::Worksheet:
      return read_worksheet(content.bytes.name, *content.sheet, options);
    case Format::Tsv:
      return read_delimited(content.bytes, "\t", options);
    case Format::Csv:
      return read_delimited(content.bytes, ",;|", options);
    default:
      return read_delimited(content.bytes, ",\t;|", options);
  }
}

Table read_table(const Source& source, const TableOptions& options) {
  if (source.stream != nullptr) return read_stream(source, options);
  if (source.row_groups) return read_parquet(read_bytes(source.name), options, source.row_groups);
  return table_of(read_content(source.name, {.encoding = options.encoding}), options);
}

}  // namespace portent
