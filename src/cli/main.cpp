#include "cli/commands.hpp"

int main(int argc, char** argv) {
  using namespace portent;
  return run_shell(argc, argv, [](CLI::App& app) {
    add_run_command(app);
    add_top_command(app);
    add_explain_command(app);
    add_when_command(app);
    add_edit_command(app);
    add_add_command(app);
    add_watch_command(app);
    add_serve_command(app);
    add_extract_command(app);
    add_mine_command(app);
    add_rank_commands(app);
    add_collect_command(app);
    add_kb_command(app);
  });
}
