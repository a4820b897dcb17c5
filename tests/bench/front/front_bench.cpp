#include <benchmark/benchmark.h>

#include "project/templates/templates.hpp"
#include "runtime/audio/music.hpp"
#include "runtime/front/profile.hpp"
#include "runtime/match/save_file.hpp"
#include "tests/support/folders.hpp"

namespace sandtable::runtime {
namespace {

void require(const Result<>& done) {
  if (!done) throw std::runtime_error(done.error().message);
}

// The modern skirmish with its art, and this many more soldiers.
Playable crowded(std::int64_t count) {
  formats::Pack pack{*project::load_template("modern")};
  formats::Placement unit;
  unit.owner = pack.content.named(formats::Kind::mission, "skirmish")->id;
  unit.type = pack.content.named(formats::Kind::unit_type, "infantry")->id;
  for (int index = 0; index < count; ++index) {
    unit.id = static_cast<formats::RecordId>(index + 1);
    unit.at = {sim::metres(40 + index % 100 * 5), sim::metres(40 + index / 100 * 5)};
    require(pack.content.put(std::make_shared<const formats::Placement>(unit)));
  }
  return make_playable(pack, "skirmish", {}).value();
}

// With a second argument of 1, each is the match's first, which also cuts the pack.
void save(benchmark::State& state) {
  const tests::TempFolder folder;
  const Profile profile(folder.path(), "game");
  Playable playable = crowded(state.range(0));
  const Match match(playable.stage, {.start_paused = true});
  for ([[maybe_unused]] const auto round : state) {
    if (state.range(1) == 1) playable.cut = nullptr;
    require(profile.keep_save("1", encode_save(playable, match.save())));
  }
  state.counters["bytes"] = static_cast<double>(file_size(profile.save_file("1")));
}
BENCHMARK(save)->ArgsProduct({{0, 10'000}, {0, 1}})->Unit(benchmark::kMillisecond)->UseRealTime();

// From the file to the first frame.
void load(benchmark::State& state) {
  const tests::TempFolder folder;
  const Profile profile(folder.path(), "game");
  Playable playable = crowded(state.range(0));
  require(profile.keep_save(
      "1", encode_save(playable, Match(playable.stage, {.start_paused = true}).save())));
  for ([[maybe_unused]] const auto round : state) {
    const LoadedSave loaded = read_save(profile.save_file("1")).value();
    const Match match(loaded.playable.stage, {.start_paused = true, .saved = loaded.match});
  }
}
BENCHMARK(load)->Arg(0)->Arg(10'000)->Unit(benchmark::kMillisecond)->UseRealTime();

void compose_theme(benchmark::State& state) {
  for ([[maybe_unused]] const auto round : state)
    benchmark::DoNotOptimize(
        compose({static_cast<formats::Idiom>(state.range(0))}, formats::Motif::theme));
}
BENCHMARK(compose_theme)->DenseRange(0, 5)->Unit(benchmark::kMillisecond);

}  // namespace
}  // namespace sandtable::runtime
