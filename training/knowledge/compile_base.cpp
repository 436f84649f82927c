// Compiles the tables that merge_sources.py writes, with the importer behind `portent kb import`.
//
//     compile_base OUTPUT.kb TABLE...

#include <iostream>
#include <vector>

#include "kb_import/import.hpp"

int main(int argc, char** argv) {
  if (argc < 3) {
    std::cerr << "usage: compile_base OUTPUT.kb TABLE...\n";
    return 2;
  }
  const std::vector<std::filesystem::path> tables(argv + 2, argv + argc);
  portent::Progress progress;
  const auto made = portent::import_knowledge(tables, argv[1], portent::Foundation::Nothing, progress);
  std::cout << made.classes << " classes, " << made.entities << " entities, " << made.aliases << " aliases\n";
}
