#include "cli/shell.hpp"

#include <absl/strings/numbers.h>
#include <absl/strings/str_cat.h>
#include <absl/strings/str_join.h>
#include <absl/strings/strip.h>

#include <CLI/CLI.hpp>
#include <filesystem>

#include "cli/terminal.hpp"
#include "core/text.hpp"

namespace portent {
namespace {

constexpr int kFailed = 1;
constexpr int kWrongCall = 2;
constexpr int kInterrupted = 130;

/// A script for bash, which zsh can run too. It offers subcommands and options, and otherwise file names.
std::string completion_script(const CLI::App& app, const std::string& shell) {
  if (shell != "bash" && shell != "zsh") throw UsageError("there is completion for bash and zsh. Name one of them.");
  std::string cases;
  const std::function<void(const CLI::App&, const std::string&)> add = [&](const CLI::App& command,
                                                                           const std::string& path) {
    std::vector<std::string> words;
    for (const CLI::App* child : command.get_subcommands({})) {
      words.push_back(child->get_name());
      add(*child, absl::StrCat(path, child->get_name(), " "));
    }
    const bool has_children = !words.empty();
    for (const CLI::Option* option : command.get_options()) {
      for (const std::string& name : option->get_lnames()) words.push_back("--" + name);
    }
    absl::StrAppend(&cases, "    \"", path, "\"*) ", has_children ? "" : "[[ $2 == -* ]] && ", "words=\"",
                    absl::StrJoin(words, " "), "\" ;;\n");
  };
  add(app, "");
  return absl::StrCat(
      shell == "zsh" ? "autoload -U +X bashcompinit && bashcompinit\n" : "",
      "_portent() {\n  local words=\n  case \"${COMP_WORDS[*]:1:COMP_CWORD-1} \" in\n", cases,
      "  esac\n  COMPREPLY=($(compgen -W \"$words\" -- \"$2\"))\n}\ncomplete -o default -F _portent portent\n");
}

int fail(const std::string& message, int status) {
  note("portent: " + message);
  return status;
}

}  // namespace

Command::Command(CLI::App& parent, const std::string& name, const std::string& summary,
                 const std::vector<std::string>& examples)
    : app_(parent.add_subcommand(name, summary)) {
  app_->footer("Examples:\n  " + absl::StrJoin(examples, "\n  "));
}

template <class T>
Command& Command::option(const std::string& names, T& value, const std::string& placeholder, const std::string& help) {
  CLI::Option* option = app_->add_option(names, value, help)->type_name(placeholder);
  if (!names.starts_with('-')) {
    option->required();
  } else if constexpr (std::is_same_v<T, std::vector<std::string>>) {
    option->allow_extra_args(false);
    if (placeholder.ends_with(",...")) option->delimiter(',');
  }
  if constexpr (std::is_same_v<T, std::int64_t> || std::is_same_v<T, std::optional<std::int64_t>>) {
    option->check([](const std::string& text) {
      std::int64_t number = 0;
      return absl::SimpleAtoi(text, &number) ? "" : excerpt(text) + " is not a whole number";
    });
  }
  require_last_ = [option](bool is_required) { option->required(is_required); };
  return *this;
}

template Command& Command::option(const std::string&, std::string&, const std::string&, const std::string&);
template Command& Command::option(const std::string&, std::vector<std::string>&, const std::string&,
                                  const std::string&);
template Command& Command::option(const std::string&, std::int64_t&, const std::string&, const std::string&);
template Command& Command::option(const std::string&, std::optional<std::int64_t>&, const std::string&,
                                  const std::string&);
template Command& Command::option(const std::string&, std::optional<double>&, const std::string&, const std::string&);

Command& Command::required(bool is_required) {
  require_last_(is_required);
  return *this;
}

Command& Command::flag(const std::string& names, bool& value, const std::string& help) {
  app_->add_flag(names, value, help);
  return *this;
}

Command& Command::group(const std::string& heading) {
  app_->option_defaults()->group(heading);
  return *this;
}

void Command::does(std::function<void(Progress&)> job) {
  const auto threads = std::make_shared<std::int64_t>(0);
  group("OPTIONS").option("--threads", *threads, "N", "Use at most so many threads (default: all)");
  app_->callback([threads, job = std::move(job)] {
    with_progress([&](Progress& progress) { run_on_threads(*threads, [&] { job(progress); }); });
  });
}

void add_options(Command& command, Options& options, Job job) {
  add_options(command, options, [job](const OptionSpec& spec) { return (spec.jobs & job) != 0; });
}

void add_options(Command& command, Options& options, const std::function<bool(const OptionSpec&)>& is_taken) {
  for (const OptionSpec& spec : option_table()) {
    if (!is_taken(spec)) continue;
    command.group(std::string(spec.heading));
    std::visit(
        [&](auto member) {
          command.option(spec.flag(), options.*member, std::string(spec.placeholder), std::string(spec.help));
        },
        spec.member);
  }
}

int run_shell(int argc, char** argv, const std::function<void(CLI::App&)>& declare) {
  CLI::App app("Finds \"whenever this happens, that follows\" in dated headlines, and says whether luck explains it.",
               "portent");
  app.set_version_flag("--version", "portent " PORTENT_VERSION);
  app.require_subcommand(0, 1);
  app.footer("Start with:\n  portent run headlines.csv -o study\n\nEach command has its own --help.");
  app.get_formatter()->column_width(32);
  app.get_formatter()->enable_footer_formatting(false);
  app.get_formatter()->enable_description_formatting(false);
  declare(app);
  std::string shell;
  Command completion(app, "completion", "Print a script that completes commands in bash or zsh",
                     {"source <(portent completion bash)"});
  completion.option("shell", shell, "bash|zsh", "The shell").app().callback([&] {
    print(completion_script(app, shell));
  });

  try {
    app.parse(argc, argv);
    if (!app.get_subcommands().empty()) return 0;
    note(app.help());
    return kWrongCall;
  } catch (const CLI::ParseError& error) {
    if (error.get_exit_code() == 0) return app.exit(error);
    std::string command = "portent";
    for (const CLI::App* given = &app; !given->get_subcommands().empty(); command += " " + given->get_name())
      given = given->get_subcommands()[0];
    return fail(absl::StrCat(absl::StripPrefix(error.what(), "portent: "), ". See ", command, " --help."), kWrongCall);
  } catch (const UsageError& error) {
    return fail(error.what(), kWrongCall);
  } catch (const Interrupted&) {
    return fail("interrupted; what was there before is unchanged.", kInterrupted);
  } catch (const std::bad_alloc&) {
    return fail("out of memory. Raise --min-sup, or give less input.", kFailed);
  } catch (const std::filesystem::filesystem_error& error) {
    return fail(error.path1().string() + ": " + error.code().message() + ".", kFailed);
  } catch (const std::exception& error) {
    return fail(error.what(), kFailed);
  }
}

}  // namespace portent
