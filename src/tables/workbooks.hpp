#pragma once

#include <map>

#include "files/bytes.hpp"
#include "tables/worksheet.hpp"

namespace portent {

/// The files in a zip, by their paths in it.
using ZipParts = std::map<std::string, Bytes, std::less<>>;

/// Office Open XML (ECMA-376), as Excel saves it.
std::vector<Worksheet> read_xlsx(const std::string& name, const ZipParts& parts);

/// OpenDocument, as LibreOffice saves it.
std::vector<Worksheet> read_ods(const std::string& name, const ZipParts& parts);

}  // namespace portent
