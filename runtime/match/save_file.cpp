#include "runtime/match/save_file.hpp"

#include <algorithm>
#include <set>

#include "formats/base/files.hpp"
#include "formats/base/language.hpp"
#include "runtime/match/state_columns.hpp"

namespace sandtable::runtime {
namespace {

using formats::ArchiveReader;
using formats::ArchiveWriter;
using formats::Kind;
using formats::RecordId;

constexpr std::uintmax_t save_size_limit = std::uintmax_t{2} << 30;

// Every rule stays, as the state holds their indices.
formats::Pack cut_to(formats::Pack pack, RecordId mission, const formats::Stage& stage) {
  formats::Content& content = pack.content;
  std::set<RecordId> kept{mission, content.find<formats::Mission>(mission)->map};
  for (const formats::Screenplay& play : stage.cutscenes)
    kept.insert(static_cast<RecordId>(play.id));
  std::set<RecordId> settings;  // the missions on whose ground those cutscenes play
  for (const RecordId id : kept) {
    if (const auto* scene = content.find<formats::Cutscene>(id))
      settings.insert(battlefield_of(*scene));
  }
  for (const Kind kind : {Kind::map, Kind::mission, Kind::cutscene}) {
    for (const formats::Record* owner : content.all(kind)) {
      const RecordId id = owner->id;
      if (kept.contains(id)) continue;
      for (std::size_t owned = 0; owned < formats::kind_count; ++owned) {
        for (const formats::Record* record : content.all(static_cast<Kind>(owned), id))
          content.erase(record->id);
      }
      if (!settings.contains(id)) content.erase(id);
    }
  }
  for (const formats::Record* sound : content.all(Kind::sound)) {
    if (!content.is_used(sound->id)) content.erase(sound->id);
  }
  return pack;
}

// Orders that are waiting go at the end of the log, before a last checkpoint that marks the tick.
formats::Replay whole_log(const Run::Bookmark& run) {
  formats::Replay log = run.log;
  for (const sim::Command& command : run.pending)
    log.commands.push_back({run.state.tick(), command});
  log.checkpoints.push_back({run.state.tick() + sim::Ticks{1}});
  return log;
}

void take_log(formats::Replay log, Run::Bookmark& run) {
  const auto waiting =
      std::ranges::lower_bound(log.commands, run.state.tick(), {}, &formats::TimedCommand::tick);
  for (auto timed = waiting; timed != log.commands.end(); ++timed)
    run.pending.push_back(timed->command);
  log.commands.erase(waiting, log.commands.end());
  if (!log.checkpoints.empty()) log.checkpoints.pop_back();
  run.log = std::move(log);
}

void write_colours(ArchiveWriter& archive, const formats::Setup& setup) {
  for (const formats::TeamChoice& team : setup.teams) {
    archive.integer(team.colour.has_value());
    if (!team.colour) continue;
    for (const std::uint8_t part : {team.colour->red, team.colour->green, team.colour->blue})
      archive.integer(part);
  }
}

void read_colours(ArchiveReader& archive, formats::Setup& setup) {
  const auto part = [&] { return archive.within<std::uint8_t>(0, 255); };
  for (formats::TeamChoice& team : setup.teams) {
    if (archive.within(false, true)) team.colour = {part(), part(), part()};
  }
}

template <class View, class Visit>
void for_each_figure_of(View& unit, Visit visit) {
  visit(unit.id);
  visit(unit.type);
  visit(unit.team);
  visit(unit.at.x.raw);
  visit(unit.at.z.raw);
  visit(unit.heading.raw);
  visit(unit.health.raw);
  visit(unit.full_health.raw);
  visit(unit.conditions);
  visit(unit.progress.raw);
}

std::vector<UnitView> read_remembered(ArchiveReader& archive, const sim::Scenario& scenario) {
  std::vector<UnitView> structures(archive.count());
  for (UnitView& unit : structures) {
    for_each_figure_of(unit, [&]<class Figure>(Figure& figure) {
      figure = static_cast<Figure>(archive.integer());
    });
    unit.was_at = unit.goal = unit.at;
    unit.was_heading = unit.aim = unit.heading;
  }
  std::erase_if(structures, [&](const UnitView& unit) {
    return unit.type >= scenario.types.size() || unit.team >= scenario.teams.size();
  });
  return structures;
}

Result<ArchiveReader> open_save(const std::filesystem::path& file) {
  const Result<Bytes> bytes = formats::read_file(file, save_size_limit);
  if (!bytes) return failure(bytes);
  Result<ArchiveReader> archive = ArchiveReader::open(*bytes, formats::ArchiveKind::save);
  if (!archive) return failure(file.string(), archive);
  return archive;
}

SaveLabel read_label(ArchiveReader& archive) {
  return {archive.text(), {static_cast<std::int32_t>(archive.integer())}};
}

Result<LoadedSave> read_body(ArchiveReader& archive) {
  const auto cut = std::make_shared<const Bytes>(archive.bytes());
  const Result<formats::Pack> pack = formats::decode_pack(*cut);
  if (!pack) return failure(pack);
  Result<formats::Replay> log = formats::decode_replay(archive.bytes());
  if (!log) return failure(log);
  read_colours(archive, log->setup);
  log->setup.language = language_for(pack->content);
  Result<Playable> playable = make_playable(*pack, log->mission, log->setup);
  if (!playable) return failure(playable);
  playable->cut = cut;
  const sim::Scenario& scenario = *playable->stage->scenario;
  Result<sim::State> state = read_state(archive, scenario);
  if (!state) return failure(state);
  SavedMatch match{{*std::move(state)}, read_remembered(archive, scenario)};
  take_log(*std::move(log), match.run);
  if (const Result<> whole = archive.finish(); !whole) return failure(whole);
  return LoadedSave{*std::move(playable), std::make_shared<const SavedMatch>(std::move(match))};
}

}  // namespace

Result<Playable> make_playable(const formats::Pack& pack, std::string_view mission,
                               const formats::Setup& setup) {
  const auto stage = formats::link_mission(pack, mission, setup);
  if (!stage) return failure(stage);
  return Playable{pack.content.named(Kind::mission, (*stage)->mission)->id, *stage, pack};
}

std::string language_for(const formats::Content& content) {
  for (const formats::Record* language : content.listed(Kind::language)) {
    if (language->name.substr(0, language->name.find_first_of("_-")) == spoken())
      return language->name;
  }
  return {};
}

const Bytes& own_pack(Playable& playable) {
  if (!playable.cut)
    playable.cut = std::make_shared<const Bytes>(
        encode_pack(cut_to(playable.source, playable.mission, *playable.stage)));
  return *playable.cut;
}

Bytes encode_save(Playable& playable, const SavedMatch& match) {
  ArchiveWriter archive;
  archive.text(playable.stage->title);
  archive.integer(match.run.state.tick().raw);
  archive.bytes(own_pack(playable));
  archive.bytes(formats::encode_replay(whole_log(match.run)));
  write_colours(archive, playable.stage->setup);
  write_state(archive, match.run.state);
  archive.integer(match.remembered.size());
  for (const UnitView& unit : match.remembered)
    for_each_figure_of(unit, [&](auto figure) { archive.integer(figure); });
  return archive.finish(formats::ArchiveKind::save);
}

Result<SaveLabel> read_save_label(const std::filesystem::path& file) {
  Result<ArchiveReader> archive = open_save(file);
  if (!archive) return failure(archive);
  return read_label(*archive);
}

Result<LoadedSave> read_save(const std::filesystem::path& file) {
  Result<ArchiveReader> archive = open_save(file);
  if (!archive) return failure(archive);
  read_label(*archive);
  Result<LoadedSave> save = read_body(*archive);
  if (!save) return failure(file.string(), save);
  return save;
}

}  // namespace sandtable::runtime
