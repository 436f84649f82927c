#include <absl/strings/str_cat.h>

#include "cli/commands.hpp"
#include "cli/display.hpp"
#include "core/text.hpp"
#include "kb_import/import.hpp"
#include "store/folder.hpp"
#include "store/output_check.hpp"

namespace portent {

void add_kb_command(CLI::App& app) {
  static std::vector<std::string> inputs;
  static std::string output;
  static bool fresh = false;
  static bool own_classes = false;
  const std::vector<std::string> examples{
      "portent kb import names.csv -o mine.kb",
      "portent kb import ontology.owl instance-types.ttl.bz2 redirects.ttl.bz2 -o dbpedia.kb"};
  Command kb(app, "kb", "Build a knowledge base for --kb", examples);
  kb.does([](Progress&) {
    if (inputs.empty()) throw UsageError("kb needs a command. Try `portent kb import --help`.");
  });
  Command command(kb.app(), "import", "Build a knowledge base from DBpedia's dumps or your own tables", examples);
  command
      .option("input", inputs, "FILE",
              "RDF (.owl, .nt, .ttl; also .gz, .bz2, .zst), or tables of name,class,aliases or class,parent")
      .option("-o,--output", output, "FILE", "The knowledge base to write")
      .required()
      .flag("--fresh", fresh, "Leave out the built-in entities")
      .flag("--own-classes", own_classes, "Leave out the built-in entities and classes");
  command.does([](Progress& progress) {
    const Stopwatch stopwatch;
    check_output(output);
    const Foundation foundation = own_classes ? Foundation::Nothing : fresh ? Foundation::Classes : Foundation::BuiltIn;
    const std::vector<std::filesystem::path> files(inputs.begin(), inputs.end());
    const Imported made = import_knowledge(files, output, foundation, progress);
    note(absl::StrCat("Entities: ", with_commas(made.entities), " (", with_commas(made.added_entities),
                      " new). Names and aliases: ", with_commas(made.aliases), ". Classes: ", with_commas(made.classes),
                      ". That took ", stopwatch.elapsed(), ". Use it with --kb ", output, "."));
  });
}

}  // namespace portent
