#include "runtime/front/selftest.hpp"

#include <algorithm>
#include <cassert>
#include <set>
#include <thread>

#include "formats/base/files.hpp"
#include "formats/base/platform.hpp"
#include "runtime/hud/hud.hpp"
#include "runtime/match/save_file.hpp"
#include "runtime/render/offscreen.hpp"

namespace sandtable::runtime {
namespace {

using Clock = std::chrono::steady_clock;

constexpr int width = 1280, height = 720, pictures = 20;
constexpr sim::Ticks first_stretch{100}, second_stretch{200};

double milliseconds_since(Clock::time_point start) {
  return std::chrono::duration<double, std::milli>(Clock::now() - start).count();
}

// Gives the hash there.
std::uint64_t wind(Match& match, sim::Ticks tick) {
  match.seek(tick);
  while (match.timeline().seeking) std::this_thread::sleep_for(std::chrono::milliseconds(1));
  return match.replay().checkpoints.back().hash;
}

Result<> pick_and_order(Game& game) {
  const Scene& scene = game.scene();
  const auto figure = std::ranges::find_if(scene.figures, [&](const Figure& one) {
    return one.team == sim::player_team(*scene.stage->scenario) &&
           scene.stage->scenario->types[one.type].speed.raw > 0;
  });
  if (figure == scene.figures.end()) {
    fmt::print("pick: the player has no mobile unit to pick\n");
    return {};
  }
  const sim::Point at = figure->at;
  game.view().camera = camera_over(scene, at, sim::metres(30));
  const Pixel pixel = pixel_of(scene, game.view(), at).value_or(Pixel{});
  for (const PointerAction action : {PointerAction::press, PointerAction::release})
    game.pointer({.action = action, .button = Button::left, .pixel = pixel, .ground = at});
  if (game.commander().selection().ids().empty())
    return fail("a click on a unit did not select it");
  fmt::print("pick: a click selects a unit\n");
  game.commander().order_at(at + sim::Point{sim::metres(40), sim::metres(10)}, {});
  return {};
}

Result<> draw(Game& game) {
  Renderer renderer;
  Ui ui(1);
  Hud hud(ui, renderer);
  const RenderTarget target(width, height, false);
  std::vector<double> times;
  for (int picture = 0; picture <= pictures; ++picture) {
    const Clock::time_point start = Clock::now();
    game.update();
    hud.lay_out(game);
    target.bind();
    renderer.draw(game.scene(), game.view());
    ui.end();
    glFinish();
    times.push_back(milliseconds_since(start));
  }
  const double first = times[0];
  times.erase(times.begin());
  std::ranges::sort(times);
  fmt::print(
      "draw: {}x{}, first frame {:.0f} ms, median {:.1f} ms, worst {:.1f} ms, own work {:.2f} ms, "
      "{} draw calls\n",
      width, height, first, times[times.size() / 2], times.back(), renderer.profile().own_ms(),
      renderer.profile().calls);
  target.resolve();
  const Bytes rgba = read_pixels(width, height).rgba;
  if (const GLenum error = glGetError(); error != GL_NO_ERROR)
    return fail("OpenGL reported error {:#x}", error);
  if (std::set(rgba.begin(), rgba.end()).size() < 32) return fail("the picture is blank");
  return {};
}

Result<> save_and_reload(Playable& playable, Match& match, int threads) {
  std::error_code error;
  const std::filesystem::path file =
      std::filesystem::temp_directory_path(error) /
      fmt::format("sandtable-selftest-{}.save", formats::thread_number());
  Clock::time_point start = Clock::now();
  const Bytes bytes = encode_save(playable, match.save());
  if (auto written = formats::write_file(file, bytes); !written) return written;
  fmt::print("save: {} KiB in {:.0f} ms\n", bytes.size() >> 10, milliseconds_since(start));
  start = Clock::now();
  const Result<LoadedSave> loaded = read_save(file);
  std::filesystem::remove(file, error);
  if (!loaded) return failure(loaded);
  Match reloaded(loaded->playable.stage, {.seed = loaded->match->run.log.seed,
                                          .threads = threads,
                                          .start_paused = true,
                                          .saved = loaded->match});
  const double taken = milliseconds_since(start);
  if (wind(reloaded, second_stretch) != wind(match, second_stretch))
    return fail("the reloaded match went differently");
  fmt::print("load: in {:.0f} ms, and it goes on the same\n", taken);
  return {};
}

Result<> replay(const Playable& playable, const Match& match, int threads) {
  const Result<formats::Replay> kept =
      formats::decode_replay(formats::encode_replay(match.replay()));
  if (!kept) return failure(kept);
  Match again(playable.stage, {.threads = threads,
                               .start_paused = true,
                               .follows = std::make_shared<const Recording>(Recording{*kept})});
  const formats::Checkpoint end = kept->checkpoints.back();
  if (wind(again, end.tick) != end.hash) return fail("the replay went differently");
  fmt::print("replay: {} ticks and their orders ({}) give the same hash, {:016x}\n", end.tick.raw,
             kept->commands.size(), end.hash);
  return {};
}

}  // namespace

formats::Pack selftest_pack() {
  formats::Pack pack;
  std::uint64_t count = 0;
  const auto add = [&]<class Record>(Record record, const char* name) {
    record.id = static_cast<formats::RecordId>(++count);
    record.name = name;
    [[maybe_unused]] const Result<> added =
        pack.content.put(std::make_shared<const Record>(record));
    assert(added);
    return record.id;
  };
  formats::Map map;
  map.cells = {96, 96};
  map.surface = add(formats::Surface(), "soil");
  formats::UnitType tank;
  tank.movement = add(formats::MovementClass(), "tracked");
  tank.health = {400};
  tank.speed = {400};
  tank.radius = sim::metres(2);
  tank.weapons.emplace_back();
  formats::Mission mission;
  mission.map = add(map, "plain");
  mission.teams = {{.control = sim::Control::player}, {}};
  formats::Placement unit;
  unit.type = add(tank, "tank");
  unit.owner = add(mission, "selftest");
  for (int index = 0; index < 40; ++index) {
    unit.team = static_cast<sim::TeamIndex>(index % 2);
    unit.at = {sim::metres(140 + 95 * unit.team), sim::metres(110 + 4 * index)};
    add(unit, "");
  }
  return pack;
}

Result<> run_selftest(const formats::Pack& pack, std::string_view mission, int threads) {
  const auto context = open_context(width, height);
  if (!context) return failure(context);
  Result<Playable> playable = make_playable(pack, mission, {});
  if (!playable) return failure(playable);
  Viewpoint view{.width = width, .height = height};
  const Preferences silent{.master_volume = 0};
  Game game(playable->stage, {.threads = threads, .start_paused = true, .briefed = true}, view,
            silent);
  game.director().skip();
  game.update();
  const Camera opening = view.camera;
  if (auto picked = pick_and_order(game); !picked) return picked;
  view.camera = opening;
  game.director().muted = true;
  wind(game.match(), {1});  // Only a single step takes up an order that is waiting.
  wind(game.match(), first_stretch);
  const std::shared_ptr<const Frame> frame = game.match().now().frame;
  if (frame->tick < first_stretch && frame->outcome == sim::Outcome::undecided)
    return fail("the match did not run");
  fmt::print("play: {} ticks, with {} units in sight\n", frame->tick.raw, frame->units.size());
  return draw(game)
      .and_then([&] { return save_and_reload(*playable, game.match(), threads); })
      .and_then([&] { return replay(*playable, game.match(), threads); });
}

}  // namespace sandtable::runtime
