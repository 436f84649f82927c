// The library's entry points for the portent package. Settings and summaries cross as JSON, and tables through
// Arrow's C stream interface.

#include <arrow/c/helpers.h>
#include <nanobind/nanobind.h>
#include <nanobind/stl/filesystem.h>
#include <nanobind/stl/optional.h>
#include <nanobind/stl/pair.h>
#include <nanobind/stl/string.h>
#include <nanobind/stl/tuple.h>
#include <nanobind/stl/vector.h>

#include <future>
#include <nlohmann/json.hpp>

#include "explorer/addition_json.hpp"
#include "explorer/claim_page.hpp"
#include "explorer/report.hpp"
#include "explorer/timeline.hpp"
#include "explorer/watch_feed.hpp"
#include "learn/train.hpp"
#include "pipeline/backtest.hpp"
#include "pipeline/cluster.hpp"
#include "pipeline/extract_job.hpp"
#include "query/editing.hpp"
#include "query/explanation_json.hpp"
#include "query/grading.hpp"
#include "query/top.hpp"
#include "query/watch_json.hpp"
#include "query/watching.hpp"
#include "query/when.hpp"
#include "store/grades.hpp"
#include "store/option_table.hpp"
#include "store/output_check.hpp"
#include "tables/frame_writer.hpp"

namespace nb = nanobind;

namespace portent {
namespace {

using Path = std::filesystem::path;

/// Runs a job without the GIL, on a thread of its own, while this one watches for Ctrl-C.
template <class Job>
auto interruptibly(std::int64_t threads, Job job) {
  Progress progress;
  std::packaged_task<decltype(job(progress))()> task([&] { return job(progress); });
  auto result = task.get_future();
  auto worker = std::async(std::launch::async, [&] { run_on_threads(threads, [&] { task(); }); });
  const auto ends_within = [&](std::chrono::milliseconds time) {
    const nb::gil_scoped_release release;
    return worker.wait_for(time) == std::future_status::ready;
  };
  while (!ends_within(std::chrono::milliseconds(30))) {
    if (PyErr_CheckSignals() == 0) continue;
    const nb::python_error interruption;
    progress.stop();
    while (!ends_within(std::chrono::seconds(1))) {
    }
    throw nb::python_error(interruption);
  }
  worker.get();
  return result.get();
}

/// Paths, or capsules with Arrow streams.
std::vector<Source> sources_of(const nb::list& inputs) {
  std::vector<Source> sources;
  for (const nb::handle input : inputs) {
    if (nb::isinstance<nb::str>(input)) {
      sources.push_back({nb::cast<std::string>(input)});
      continue;
    }
    auto* stream = static_cast<ArrowArrayStream*>(PyCapsule_GetPointer(input.ptr(), "arrow_array_stream"));
    if (stream == nullptr) throw nb::python_error();
    sources.push_back({"the table", stream});
  }
  return sources;
}

Options options_of(const std::string& json) { return options_from_json(Json::parse(json)); }

/// Where a table goes: to a file, or to memory for pyarrow to take.
class Output {
 public:
  Output(const std::optional<Path>& path, const std::vector<std::string>& inputs) {
    if (path) check_output(*path, inputs);
    sink_ = path ? open_output(*path) : gather_frames(frames_);
  }
  Output(const Output&) = delete;
  Output& operator=(const Output&) = delete;

  FrameSink& sink() { return *sink_; }

  nb::capsule stream(const nb::handle&) {
    auto stream = std::make_unique<ArrowArrayStream>();
    export_frames(std::move(frames_), stream.get());
    return nb::capsule(stream.release(), "arrow_array_stream", [](void* pointer) noexcept {
      const std::unique_ptr<ArrowArrayStream> owned(static_cast<ArrowArrayStream*>(pointer));
      ArrowArrayStreamRelease(owned.get());
    });
  }

 private:
  std::vector<Frame> frames_;
  std::unique_ptr<FrameSink> sink_;
};

void bind_stages(nb::module_& m) {
  nb::class_<Output>(m, "Output")
      .def(nb::init<const std::optional<Path>&, const std::vector<std::string>&>(), nb::arg("path").none(),
           nb::arg("inputs"))
      .def("__arrow_c_stream__", &Output::stream, nb::arg("requested_schema") = nb::none());

  m.def("extract", [](const nb::list& inputs, const std::string& options, Output& output, std::int64_t threads) {
    return interruptibly(threads, [&, sources = sources_of(inputs)](Progress& progress) {
      return dump(inputs_json(extract_events(sources, options_of(options), output.sink(), progress).inputs));
    });
  });

  nb::class_<MineJob>(m, "MineJob")
      .def_static(
          "read",
          [](const nb::list& inputs, const std::string& options, const std::string& algorithm,
             std::optional<std::int64_t> top, bool occurrences, std::int64_t threads) {
            return interruptibly(threads, [&, sources = sources_of(inputs)](Progress& progress) {
              return MineJob(sources, options_of(options), {algorithm, top, occurrences}, progress);
            });
          },
          nb::arg(), nb::arg(), nb::arg(), nb::arg().none(), nb::arg(), nb::arg())
      .def("inputs", [](const MineJob& job) { return dump(inputs_json(job.inputs())); })
      .def("count",
           [](const MineJob& job, std::size_t share, std::size_t shares, std::int64_t threads) {
             const Tally tally =
                 interruptibly(threads, [&](Progress& progress) { return job.count(progress, {share, shares}); });
             return std::pair(tally.episodes, tally.support);
           })
      .def("write",
           [](const MineJob& job, Output& output, std::int64_t threads) {
             interruptibly(threads, [&](Progress& progress) { job.write(output.sink(), progress); });
           })
      .def("mine_share",
           [](const MineJob& job, std::size_t share, std::size_t shares, const Path& scratch, std::int64_t threads) {
             interruptibly(threads, [&](Progress& progress) { mine_share(job, {share, shares}, scratch, progress); });
           })
      .def("join_shares", [](const MineJob& job, std::size_t shares, const Path& scratch, Output& output,
                             std::int64_t threads) {
        interruptibly(threads, [&](Progress& progress) { join_shares(job, shares, scratch, output.sink(), progress); });
      });

  nb::class_<SpreadExtraction>(m, "SpreadExtraction")
      .def("__init__",
           [](SpreadExtraction* job, const std::vector<std::string>& inputs, const std::string& options,
              const Path& scratch,
              bool for_study) { new (job) SpreadExtraction{inputs, options_of(options), scratch, for_study}; })
      .def("plan", &SpreadExtraction::plan)
      .def("survey",
           [](const SpreadExtraction& job, std::size_t partition, std::int64_t threads) {
             return interruptibly(threads, [&](Progress& progress) { return job.survey(partition, progress); });
           })
      .def("extract",
           [](const SpreadExtraction& job, std::size_t partition, std::int64_t threads) {
             interruptibly(threads, [&](Progress& progress) { job.extract(partition, progress); });
           })
      .def("join", [](const SpreadExtraction& job, Output& output) {
        interruptibly(0, [&](Progress& progress) { job.join(output.sink(), progress); });
        return dump(inputs_json(job.summary().inputs));
      });
}

void bind_run(nb::module_& m) {
  // Python ends a run by hand, since a traceback may keep the object, and so its draft, alive.
  using Running = std::optional<Run>;
  struct Handle {
    Running run;
  };
  nb::class_<Handle>(m, "Run")
      .def("__init__",
           [](Handle* handle, const std::string& options, const Path& folder) {
             new (handle) Handle{Running(std::in_place, options_of(options), folder)};
           })
      .def("close", [](Handle& handle) { handle.run.reset(); })
      .def("add",
           [](Handle& handle, const nb::list& inputs, std::int64_t threads) {
             interruptibly(threads, [&, sources = sources_of(inputs)](Progress& progress) {
               handle.run->add(sources, progress);
             });
           })
      .def("add_surveyed",
           [](Handle& handle, const SpreadExtraction& job, std::int64_t threads) {
             interruptibly(threads, [&](Progress& progress) { job.add_to(*handle.run, progress); });
           })
      .def("prepare",
           [](Handle& handle, const Path& scratch, std::int64_t threads) {
             interruptibly(threads, [&](Progress& progress) { handle.run->prepare(progress); });
             share_run(*handle.run, scratch);
           })
      .def("finish", [](Handle& handle, std::size_t shares, const Path& scratch, std::int64_t threads) {
        return interruptibly(threads, [&](Progress& progress) {
          return handle.run->finish(join_study_shares(shares, scratch), report_html, progress);
        });
      });
  nb::class_<SearchSpace>(m, "SearchSpace")
      .def_static("load",
                  [](const Path& scratch, std::int64_t threads) {
                    return interruptibly(threads, [&](Progress&) { return load_shared_run(scratch); });
                  })
      .def("mine_share", [](const SearchSpace& space, std::size_t share, std::size_t shares, const Path& scratch,
                            std::int64_t threads) {
        interruptibly(threads,
                      [&](Progress& progress) { mine_study_share(space, {share, shares}, scratch, progress); });
      });
  m.def("run", [](const nb::list& inputs, const std::string& options, const Path& folder, std::int64_t threads) {
    return interruptibly(threads, [&, sources = sources_of(inputs)](Progress& progress) {
      return run_study(sources, options_of(options), folder, report_html, progress);
    });
  });
}

void bind_study(nb::module_& m) {
  nb::class_<Study>(m, "Study")
      .def(nb::init<const Path&>())
      .def("kept", [](const Study& study) { return study.manifest().replacement.kept; })
      .def("manifest", [](const Study& study) { return dump(manifest_json(study.manifest())); })
      .def(
          "top",
          [](const Study& study, std::optional<std::int64_t> limit, const std::string& by,
             const std::string& antecedent, const std::string& consequent, std::optional<double> max_q,
             bool hide_follow_ups, const std::string& model, const std::string& topic, const std::string& without,
             const std::string& as_of, Output& output) {
            const TopQuery query{.limit = limit,
                                 .by = by,
                                 .antecedent = antecedent,
                                 .consequent = consequent,
                                 .max_q = max_q,
                                 .hide_follow_ups = hide_follow_ups,
                                 .model = model,
                                 .topics = {topic},
                                 .without = {without}};
            interruptibly(0, [&](Progress& progress) {
              output.sink().write(as_of.empty() ? top_table(study, query, progress)
                                                : backtest(study, as_of, query, progress));
              output.sink().finish();
            });
          },
          nb::arg().none(), nb::arg(), nb::arg(), nb::arg(), nb::arg().none(), nb::arg(), nb::arg(), nb::arg(),
          nb::arg(), nb::arg(), nb::arg())
      .def("when",
           [](const Study& study, const std::string& event, bool near, const std::vector<std::string>& series,
              Output& output) {
             interruptibly(0, [&](Progress&) {
               output.sink().write(list_happenings(study, event, near, {series, "", true}).table);
               output.sink().finish();
             });
           })
      .def(
          "edit",
          [](const Study& study, const std::string& event, const std::string& strike, const std::string& add,
             const std::string& move, const std::string& to, const std::string& name,
             std::optional<std::int64_t> undo) {
            const EditRequest request{event, strike, add, move, to, name, undo, {.may_read_files = true}};
            return interruptibly(0, [&](Progress&) { return dump(edits_json(edit_study(study, request))); });
          },
          nb::arg(), nb::arg(), nb::arg(), nb::arg(), nb::arg(), nb::arg(), nb::arg().none())
      .def("grade",
           [](const Study& study, const std::string& antecedent, const std::string& consequent, double grade) {
             interruptibly(0, [&](Progress&) { grade_episode(study, antecedent, consequent, grade); });
           })
      .def("grades",
           [](const Study& study) {
             std::vector<std::tuple<std::string, std::string, int>> rows;
             for (const auto& [antecedent, consequent, grade] : read_grades(study))
               rows.emplace_back(antecedent, consequent, grade);
             return rows;
           })
      .def("retrain",
           [](const Study& study) {
             return interruptibly(0, [&](Progress& progress) { return retrain_study(study, report_html, progress); });
           })
      .def("explain", [](const Study& study, const std::string& antecedent, const std::string& consequent,
                         const std::string& within, std::int64_t posts, const std::vector<std::string>& series,
                         const std::string& series_time, const std::string& page, const std::vector<std::string>& also,
                         const std::string& note) {
        return interruptibly(0, [&](Progress&) {
          const PageRequest request{{antecedent, consequent, within, {series, series_time, true}}, also, note, posts};
          const std::vector<Explanation> claims = explain_all(study, request);
          if (!page.empty()) write_claim_page(page, study, request, claims);
          const Explanation& found = claims[0];
          return std::pair(dump(explanation_json(found)), timeline_svg(found));
        });
      });
}

void bind_daily(nb::module_& m) {
  m.def("add", [](const Path& folder, const nb::list& inputs, const std::string& options, std::int64_t threads) {
    return interruptibly(threads, [&, sources = sources_of(inputs)](Progress& progress) {
      const Addition addition = add_to_study(folder, sources, options_of(options), report_html, progress);
      return std::pair(addition.study, dump(addition_json(addition)));
    });
  });
  m.def("watch", [](const Study& study, const std::string& antecedent, const std::string& consequent,
                    const std::string& within, const std::vector<std::string>& series, const std::string& series_time) {
    const ClaimText claim{antecedent, consequent, within, {series, series_time, true}};
    return interruptibly(0, [&](Progress& progress) { return dump(watch_json(watch_claim(study, claim, progress))); });
  });
  m.def("unwatch", remove_watch);
  m.def("watches", [](const Study& study, bool wants_new, const std::string& feed) {
    return interruptibly(0, [&](Progress& progress) {
      std::vector<WatchScore> scores = watch_report(study, progress);
      if (!feed.empty()) write_watch_feed(feed, study, scores);
      if (wants_new) mark_as_told(study, scores = only_new(std::move(scores)));
      return dump(watches_json(scores));
    });
  });
}

const char* kind_of(const OptionSpec& spec) {
  if (std::holds_alternative<std::string Options::*>(spec.member)) return spec.is_path() ? "path" : "text";
  return std::holds_alternative<std::vector<std::string> Options::*>(spec.member) ? "list" : "integer";
}

/// For each job, the kind of each option that it takes.
nb::dict options_by_job() {
  nb::dict jobs;
  for (const auto& [name, job] :
       {std::pair("extract", kExtractJob), std::pair("mine", kMineJob), std::pair("run", kRunJob)}) {
    const nb::dict kinds;
    for (const OptionSpec& spec : option_table()) {
      if ((spec.jobs & job) != 0) kinds[std::string(spec.key).c_str()] = kind_of(spec);
    }
    jobs[name] = kinds;
  }
  const nb::dict of_add;
  for (const OptionSpec& spec : option_table()) {
    if (is_option_of_add(spec)) of_add[std::string(spec.key).c_str()] = kind_of(spec);
  }
  jobs["add"] = of_add;
  return jobs;
}

/// Raises one of the module's exceptions, with the options that its message names turned into keywords.
void raise_in_keywords(const char* type, const std::string& message) {
  const nb::object text = nb::steal(PyUnicode_DecodeUTF8(message.data(), std::ssize(message), "replace"));
  const nb::object worded = nb::module_::import_("portent._keywords").attr("in_keywords")(text);
  PyErr_SetObject(nb::module_::import_("portent._core").attr(type).ptr(), worded.ptr());
}

}  // namespace
}  // namespace portent

NB_MODULE(_core, m) {
  using namespace portent;
  m.attr("version") = PORTENT_VERSION;
  m.attr("partition_rows") = kPartitionRows;
  m.attr("options") = options_by_job();
  const nb::exception<Error> error(m, "Error");
  const nb::exception<UsageError> usage_error(m, "UsageError", nb::make_tuple(error, nb::handle(PyExc_ValueError)));
  nb::register_exception_translator([](const std::exception_ptr& thrown, void*) {
    try {
      std::rethrow_exception(thrown);
    } catch (const UsageError& failure) {
      raise_in_keywords("UsageError", failure.what());
    } catch (const Error& failure) {
      raise_in_keywords("Error", failure.what());
    } catch (const std::filesystem::filesystem_error& failure) {
      PyErr_SetString(PyExc_OSError, failure.what());
    } catch (const Json::type_error& failure) {
      PyErr_SetString(PyExc_TypeError, failure.what());
    }
  });
  bind_stages(m);
  bind_study(m);
  bind_run(m);
  bind_daily(m);
}
