#pragma once

#include "cli/shell.hpp"
#include "cli/terminal.hpp"

namespace portent {

void add_run_command(CLI::App& app);
void add_top_command(CLI::App& app);
void add_explain_command(CLI::App& app);
void add_when_command(CLI::App& app);
void add_edit_command(CLI::App& app);
void add_add_command(CLI::App& app);
void add_watch_command(CLI::App& app);
void add_serve_command(CLI::App& app);
/// train, evaluate and export.
void add_rank_commands(CLI::App& app);
void add_extract_command(CLI::App& app);
void add_mine_command(CLI::App& app);
void add_collect_command(CLI::App& app);
void add_kb_command(CLI::App& app);

}  // namespace portent
