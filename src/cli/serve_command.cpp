#include "cli/commands.hpp"
#include "server/server.hpp"

namespace portent {

void add_serve_command(CLI::App& app) {
  static std::string folder;
  static std::optional<std::int64_t> port;
  Command(app, "serve", "Explore a study in a browser: check episodes, test claims, grade and retrain",
          {"portent serve study", "portent serve study --port 9000"})
      .option("study", folder, "STUDY", "The study's folder")
      .option("--port", port, "N", "On 127.0.0.1 (default: " + std::to_string(kUsualPort) + " if free; 0 for any)")
      .does([](Progress& progress) {
        serve(Api(folder), port, progress, [](const std::string& address) {
          print(address + "\n");
          note("Open that address in a browser. Ctrl-C stops the server.");
        });
      });
}

}  // namespace portent
