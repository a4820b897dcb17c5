#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>
#include <charconv>

#include "formats/base/platform.hpp"
#include "formats/base/version.hpp"
#include "formats/image/image.hpp"
#include "formats/mods/options.hpp"
#include "runtime/match/threads.hpp"
#include "sim/scenario/limits.hpp"
#include "studio/cli/commands.hpp"
#include "studio/cli/console.hpp"

namespace sandtable::cli {
namespace {

enum ExitCode : std::uint8_t { success, fault, unusable };

// Unlike CLI::Range it refuses NaN.
CLI::Validator within(double lowest, double highest) {
  return {[=](const std::string& text) {
            double number = 0;
            const char* end = text.data() + text.size();
            const bool read = !text.empty() && std::from_chars(text.data(), end, number).ptr == end;
            return read && number >= lowest && number <= highest
                       ? std::string()
                       : fmt::format("'{}' is not a number from {} to {}", text, lowest, highest);
          },
          {}};
}

class CommandLine {
 public:
  CommandLine() {
    app_.set_version_flag("--version", fmt::format("sandtable {}", formats::product_version()));
    app_.require_subcommand(0, 1);
    app_.footer(
        "Exit status: 0 success; 1 an error finding, a failed expectation or a diverged "
        "replay;\n2 bad usage or unreadable input. 'sandtable COMMAND --help' lists options.");
    add_editing();
    add_import();
    add_inspecting();
    add_exporting();
    add_playing();
    add_networking();
    add_testing();
    add_reviewing();
    add_render();
  }

  int execute(int argc, char** argv) {
    try {
      app_.parse(argc, argv);
    } catch (const CLI::Success& request) {
      return app_.exit(request);
    } catch (const CLI::ParseError& error) {
      const auto given = app_.get_subcommands();
      tell(fmt::format("error: {}\nSee 'sandtable {}--help'.", error.what(),
                       given.empty() ? "" : given.front()->get_name() + ' '));
      return unusable;
    }
    if (!chosen_) tell(app_.help());
    if (!chosen_) return unusable;
    const Result<Reply> reply = chosen_();
    if (!reply) tell("error: " + reply.error().message);
    if (!reply) return unusable;
    if (const std::string& text = json_ ? reply->json : reply->text; !text.empty()) print(text);
    if (std::fflush(stdout) == 0 && std::ferror(stdout) == 0)
      return reply->faulty ? fault : success;
    tell("error: cannot write to stdout");
    return unusable;
  }

 private:
  using Command = std::function<Result<Reply>()>;

  CLI::App& add(const char* name, const char* help, const Command& command) {
    CLI::App& added = *app_.add_subcommand(name, help);
    added.callback([this, command] { chosen_ = command; });
    added.add_flag("--json", json_, "Print JSON");
    return added;
  }
  CLI::App& on_project(const char* name, const char* help, std::string& path,
                       const Command& command) {
    CLI::App& added = add(name, help, command);
    added.add_option("PROJECT", path, "A .sandtable file")->required();
    return added;
  }
  CLI::App& on_pack(const char* name, const char* help, const Command& command) {
    CLI::App& added = add(name, help, command);
    added.add_option("PACK", match_.pack, "A pack from 'sandtable build'")->required();
    added.add_option("--threads", match_.threads, "By default, one for each core")
        ->check(within(0, runtime::most_threads));
    formats::add_mod_options(added, match_.mods);
    return added;
  }
  CLI::App& on_mission(const char* name, const char* help, const Command& command) {
    CLI::App& added = on_pack(name, help, command);
    added.add_option("--mission", match_.mission, "By default, the first");
    added.add_option("--seed", match_.seed, "By default 1");
    added.add_option("--map-seed", match_.map_seed, "New ground, on a map that regenerates")
        ->check(within(0, 999'999'999));
    added.add_option("--difficulty", match_.difficulty, "easy, normal (the default) or hard");
    added.add_option("--language", match_.language, "By default, the project's own");
    add_force(added, match_.force);
    return added;
  }
  static void add_force(CLI::App& command, bool& force) {
    command.add_flag("--force", force, "Replace whatever has the same name");
  }
  template <class T>
  static CLI::Option* add_values(CLI::App& command, const char* name, std::vector<T>& values,
                                 const std::string& names, const char* help) {
    const auto count = static_cast<int>(std::ranges::count(names, ' ') + 1);
    return command.add_option(name, values, help)
        ->expected(count)
        ->allow_extra_args(false)
        ->option_text(names);
  }

  void add_editing() {
    CLI::App& made =
        on_project("new", "Create a project", new_.project, [this] { return new_project(new_); });
    made.add_option("--from", new_.from, "A text folder to make it from")
        ->excludes(made.add_option("--template", new_.template_name,
                                   "modern (the default), bocage, antiquity or blank"));
    CLI::Option* base = made.add_option("--base", new_.base, "Make it a mod of this pack")
                            ->excludes("--from", "--template");
    made.add_option("--id", new_.id, "The mod's id; by default the project's name")->needs(base);
    made.add_option("--mod", new_.needs, "A .stmod file that the mod builds on")
        ->allow_extra_args(false)
        ->needs(base);
    add_force(made, new_.force);

    CLI::App& edited = on_project("edit", "Apply JSON Lines edits as one undo step", edit_.project,
                                  [this] { return edit(edit_); });
    edited.add_option("FILE", edit_.file, "The edits; - is stdin")->required();
    edited.add_flag("--dry-run", edit_.dry_run,
                    "Check them and list their notes, changing nothing");
    on_project("undo", "Undo one step", path_, [this] { return undo(path_); });
    on_project("redo", "Redo one step", path_, [this] { return redo(path_); });
  }

  void add_import() {
    constexpr double most_samples = 1 << 27;
    CLI::App& command =
        on_project("import", "Import a heightmap, a glTF model, a sound, a CSV table or a PO file",
                   import_.project, [this] { return import_file(import_); });
    command.add_option("FILE", import_.file, "Its extension says what it is")->required();
    command.add_option("--name", import_.name, "Of the map, model or sound; by default the file's");
    command.add_option("--language", import_.language, "Of a PO file, if its header does not say");
    command.add_option("--kind", import_.kind,
                       "Of a table's records, if its headings do not show it");
    command.add_flag("--icon", import_.icon,
                     "The file is a square PNG or JPEG for the game's icon");
    add_force(command, import_.force);
    for (CLI::Option* option : {
             command.add_option("--cell", import_.cell, "Metres; by default 4")
                 ->check(within(0.1, 200'000)),
             add_values(command, "--range", import_.range, "LOW HIGH",
                        "Metres at the format's lowest and highest value; by default 0 100")
                 ->check(within(-100'000, 100'000)),
             add_values(command, "--size", import_.size, "W H",
                        "The samples of a RAW file that is not square")
                 ->check(within(1, most_samples)),
             command.add_flag("--big-endian", import_.big_endian, "The byte order of a RAW file"),
             add_values(command, "--crop", import_.crop, "X Z W H", "Keep only these samples")
                 ->check(within(0, most_samples)),
             add_values(command, "--cells", import_.cells, "W H", "Resample to this many cells")
                 ->check(within(1, sim::limits::map_cells)),
             command.add_option("--scale", import_.scale, "Multiply the heights")
                 ->check(within(-1e6, 1e6)),
             command.add_flag("--correct-aspect", import_.correct_aspect,
                              "Give a grid of degrees its true shape"),
             command.add_flag("--smooth", import_.smooth, "Round off the steps of an 8-bit file"),
         }) {
      option->group("Heightmaps");
    }
    on_project("reimport", "Import again the models whose files have changed", path_,
               [this] { return reimport(path_); });
  }

  void add_inspecting() {
    on_project("info", "List maps, missions, models and rules", path_,
               [this] { return info(path_); });
    CLI::App& used = on_project("uses", "List what refers to a record", uses_.project,
                                [this] { return uses(uses_); });
    used.add_option("KIND", uses_.kind, "Such as unit_type")->required();
    used.add_option("NAME", uses_.name, "Its name or id")->required();
    used.add_option("--mission", uses_.mission, "The mission that it belongs to");
    used.add_option("--map", uses_.map, "The map that it belongs to");
    used.add_option("--cutscene", uses_.cutscene, "The cutscene that it belongs to");
    add("fields", "Describe every kind of record and its fields", fields);

    CLI::App& checked = on_project("validate", "List errors and warnings", validate_.project,
                                   [this] { return validate(validate_); });
    checked.add_option("--format", validate_.format, "text (the default), json, sarif or junit");
    checked.add_flag("--fix", validate_.fix, "First apply every quick fix, as one undo step");
  }

  void add_exporting() {
    CLI::App& built = on_project("build", "Validate and compile a pack", build_.project,
                                 [this] { return build(build_); });
    built.add_option("-o,--output", build_.pack, "The pack, or the .stmod file of a mod")
        ->required();
    add_force(built, build_.force);

    CLI::App& command = on_project(
        "export",
        "Write a game for players, the text form, a heightmap, a CSV table, a PO file or a sound",
        export_.project, [this] { return export_project(export_); });
    command.add_option("--game", export_.game, "A folder that players run, or a .tar.gz of one");
    command.add_option("--text", export_.text, "A folder for git");
    command.add_option("--heightmap", export_.heightmap, "A .png, .r16, .raw or .tif file");
    command.add_option("--map", export_.map, "The map for --heightmap");
    command.add_option("--csv", export_.csv, "A table of rules")
        ->needs(command.add_option("--kind", export_.kind,
                                   "The kind of rule for --csv, such as unit_type"));
    command
        .add_option("--language", export_.language, "The language for --po; without it, a template")
        ->needs(
            command.add_option("--po", export_.po, "The texts to translate, as a gettext PO file"));
    CLI::Option* wav = command.add_option("--wav", export_.wav, "A sound or a piece of music");
    command
        .add_option("--sound", export_.sound, "For --wav: imported or built in; by default theme")
        ->needs(wav);
    command.add_option("--faction", export_.faction, "Whose music; by default the first's")
        ->needs(wav);
    command.add_option("--note", export_.note, "A review note, as a .stnote file")
        ->needs(command.add_option("--id", export_.id, "The note's id, from 'sandtable notes'"));
    add_force(command, export_.force);
  }

  void add_playing() {
    CLI::App& ran = on_mission("run", "Play a mission with no display", [this] {
      return run(match_, ticks_ < 0 ? std::nullopt : std::optional(ticks_));
    });
    ran.add_option("--ticks", ticks_, "Stop after this many; by default an hour's")
        ->check(within(0, sim::limits::duration.raw));
    on_pack("replay", "Check that a replay reproduces exactly",
            [this] { return replay(match_, path_); })
        .add_option("REPLAY", path_, "From --record, or the player")
        ->required();
    CLI::App& probed =
        on_mission("probe", "Run a probe script", [this] { return probe(match_, path_, json_); });
    probed.add_option("SCRIPT", path_, "The script; - is stdin")->required();
    for (CLI::App* command : {&ran, &probed}) {
      command->add_option("--record", match_.record, "Save a replay");
      command->add_flag("--bot", match_.bot, "The AI plays the player's team");
    }
    ran.add_flag("--rush", match_.rush, "All the player's units attack-move at the enemy")
        ->excludes("--bot");
  }

  void add_networking() {
    CLI::App& hosted = on_mission("host", "Host a network match with no display",
                                  [this] { return host(match_, hosting_); });
    hosted.add_option("--bind", hosting_.address, "By default every address, on UDP port 47820")
        ->option_text("HOST[:PORT]");
    hosted
        .add_option("--players", hosting_.players, "Start when this many are ready; by default 2")
        ->check(within(1, 8));
    hosted.add_option("--ticks", hosting_.ticks, "Stop after this many; by default at the outcome")
        ->check(within(0, sim::limits::duration.raw));
    hosted.add_option("--speed", hosting_.speed, "By default 1")->check(within(0.25, 8));

    CLI::App& joined = on_pack("join", "Join a network match with no display",
                               [this] { return join(match_, joining_); });
    joined.add_option("ADDRESS", joining_.address, "HOST or HOST:PORT")->required();
    joined.add_option("--name", joining_.name, "By default Player");
    joined.add_option("--team", joining_.team, "By default, the first that is free")
        ->check(within(0, sim::limits::teams - 1))
        ->excludes(joined.add_flag("--watch", joining_.watch, "Join as a spectator"));
    joined
        .add_option("--secret", joining_.secret,
                    "With the same name, it takes a seat back after a drop")
        ->envname("SANDTABLE_SECRET");
    joined.add_option("--random-orders", joining_.random_orders, "Give this many a minute")
        ->check(within(0, 1200));
    add_force(joined, match_.force);
    for (const auto& [command, options] : {std::pair(&hosted, &hosting_), {&joined, &joining_}}) {
      command->add_option("--password", options->password, "The game's, if it has one")
          ->envname("SANDTABLE_PASSWORD");
      command->add_option("--record", match_.record, "Save a replay");
    }
  }

  void add_testing() {
    CLI::App& tested = on_mission("playtest", "Have the bot play a mission on many seeds",
                                  [this] { return playtest(match_, playtest_); });
    tested.add_option("--runs", playtest_.runs, "By default 20")->check(within(1, 100'000));
    tested
        .add_option("--ticks", playtest_.ticks,
                    "Give up on a run after this many; by default an hour's")
        ->check(within(1, sim::limits::duration.raw));
    tested.add_option("--shard", playtest_.shard, "Play only this part of the runs")
        ->option_text("I/N");
    tested.add_option("--join", playtest_.join, "Play nothing, and join these shards' JSON files")
        ->excludes("--shard");
    tested.add_option("--report", playtest_.report,
                      "Write a page and each run's replay into this folder");
    CLI::App& judged = on_pack("fairness", "Compare a skirmish's starts",
                               [this] { return fairness(match_, matches_); });
    judged.add_option("--mission", match_.mission, "The skirmish")->required();
    judged.add_option("--matches", matches_, "Between AIs; by default 20")
        ->check(within(0, 100'000));
    on_pack("duels", "Fight every armed type against every other, cost for cost",
            [this] { return duels(match_); });
  }

  void add_reviewing() {
    CLI::App& tested = on_project("test", "Run the kept runs and probes", test_.project,
                                  [this] { return test(test_); });
    tested.add_option("--mission", test_.mission, "Only this mission's");
    tested.add_option("--format", test_.format, "text, json, sarif or junit");
    tested.add_option("--threads", test_.threads, "By default, every core")->check(within(0, 256));
    on_project("notes", "List the review notes", path_, [this] { return notes(path_); });

    CLI::App& compared =
        add("diff", "Say what differs between two projects", [this] { return diff(diff_); });
    compared.add_option("A", diff_.before, "A project or a text folder")->required();
    compared.add_option("B", diff_.after, "Another")->required();
    compared.add_option("--map", diff_.map, "By default, the first whose terrain differs")
        ->needs(
            compared.add_option("--picture", diff_.picture, "A PNG of the change to the terrain"));
    add_force(compared, diff_.force);

    CLI::App& merged =
        add("merge", "Merge two projects, three-way", [this] { return merge(merge_); });
    merged.add_option("BASE", merge_.base, "What both began from")->required();
    merged.add_option("OURS", merge_.ours, "It receives the result")->required();
    merged.add_option("THEIRS", merge_.theirs, "The other")->required();
    merged.add_option("--path", merge_.path, "As git's merge driver: the file's own name");
    CLI::App& synced = on_project("sync", "Take in the linked text folder, and write it",
                                  sync_.project, [this] { return sync(sync_); });
    synced.add_option("--link", sync_.link, "Link the project to this folder first");
    for (const auto& [command, take] : {std::pair(&merged, &merge_.take), {&synced, &sync_.take}})
      command->add_option("--take", *take, "Settle every conflict for this side")
          ->check(CLI::IsMember({"ours", "theirs"}));
  }

  void add_render() {
    CLI::App& command = on_mission("render", "Draw a mission, a map or models, or film a cutscene",
                                   [this] { return render(match_, render_); });
    command
        .add_option("-o,--output", render_.picture, "The PNG, or the folder for a whole cutscene")
        ->required();
    command.add_option("--tick", render_.tick, "Play this many ticks first")
        ->check(within(0, sim::limits::duration.raw));
    add_values(command, "--size", render_.size, "W H", "Pixels; by default 1280 720")
        ->check(within(1, formats::image_side_limit));
    command.add_option("--map", render_.map, "A map alone, instead of a mission")
        ->excludes("--mission");
    command.add_option("--quality", render_.quality, "By default high")
        ->check(CLI::IsMember({"low", "medium", "high"}));
    command.add_flag("--shapes", render_.shapes, "Draw units as shapes instead of models");
    command.add_flag("--team-patterns", render_.team_patterns, "Give each team a ring pattern");
    const std::array views{
        command
            .add_option("--cutscene", render_.cutscene,
                        "Its frames, contact sheet, subtitles and video")
            ->excludes("--mission")
            ->excludes("--map")
            ->excludes("--tick"),
        add_values(command, "--camera", render_.camera, "X Z DISTANCE BEARING PITCH",
                   "Look at this spot; by default at the units")
            ->check(within(-1e7, 1e7)),
        command.add_flag("--whole-map", render_.whole_map, "Take in the whole map"),
        command.add_flag("--flat", render_.flat, "From above, with routes, trails and stuck units"),
        command.add_option("--model", render_.model, "One model, from a pack or a project"),
        command
            .add_option("--sheet", render_.sheet, "All the maps or all the briefings, side by side")
            ->check(CLI::IsMember({"maps", "briefings"})),
        command.add_flag("--gallery", render_.gallery, "Every model, from a pack or a project")};
    command.add_option("--time", render_.time, "Only the cutscene's frame at this many seconds")
        ->check(within(0.0, 1e6))
        ->needs(views[0]);
    command.add_option("--fps", render_.fps, "Frames a second; by default 24")
        ->check(within(1, 120))
        ->needs(views[0]);
    for (std::size_t view = 0; view < views.size(); ++view) {
      for (std::size_t earlier = 0; earlier < view; ++earlier)
        views[view]->excludes(views[earlier]);
    }
  }

  CLI::App app_{"Sandtable's command line: make, check and play RTS projects with no display.",
                "sandtable"};
  Command chosen_;
  bool json_ = false;
  std::string path_;
  std::int32_t ticks_ = -1;
  NewOptions new_;
  EditOptions edit_;
  ImportOptions import_;
  UsesOptions uses_;
  ValidateOptions validate_;
  BuildOptions build_;
  ExportOptions export_;
  MatchOptions match_;
  NetworkOptions hosting_{.address = "0.0.0.0"}, joining_;
  PlaytestOptions playtest_;
  int matches_ = 20;
  TestOptions test_;
  DiffOptions diff_;
  MergeOptions merge_;
  SyncOptions sync_;
  RenderOptions render_;
};

}  // namespace
}  // namespace sandtable::cli

int main(int argc, char** argv) {
  sandtable::formats::survive_size_limit();
  return sandtable::cli::CommandLine().execute(argc, argv);
}
