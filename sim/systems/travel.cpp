#include "sim/systems/travel.hpp"

#include <algorithm>
#include <tuple>

#include "sim/math/random.hpp"
#include "sim/nav/steering.hpp"

namespace sandtable::sim {
namespace {

// Work is counted in links followed, never in time, and a warm cache does not lessen it.
// Searches are counted too, for the flow fields that their units will ask for next.
constexpr std::uint32_t work_per_tick = 3'400'000;
constexpr std::size_t searches_per_tick = 128;
constexpr std::size_t searches_per_batch = 16;

// In gates. A unit asks again near the end of a route that was cut short, which bounds its memory.
constexpr std::size_t longest_route = 64;

// As a time to aim again, it is already past.
constexpr Ticks just_routed{-1};

void go_straight(Units& units, Row row) {
  units.travel[row] = Travel::underway;
  units.aim[row] = units.destination[row];
  units.travel_tick[row] = never;
  units.route[row] = {};
}

bool aim_along_route(World& world, Row row) {
  Units& units = world.state.units;
  const TypeFacts& facts = world.facts(row);
  RouteSpan& route = units.route[row];
  const auto steps =
      std::span(world.state.route_steps).subspan(route.begin, route.end - route.begin);
  const std::optional<Aim> aim =
      next_aim(*facts.layer, units.position[row], steps, units.destination[row],
               units.travel_tick[row] == just_routed);
  if (!aim) return false;
  if (aim->at == units.destination[row]) {
    go_straight(units, row);
    return true;
  }
  const bool queueing = world.state.tick() < units.crowded_until[row];
  units.aim[row] =
      queueing ? swing_wide(facts.layer->grid(), units.position[row], aim->at) : aim->at;
  route.begin += static_cast<std::uint32_t>(aim->steps_passed);
  units.travel_tick[row] = world.state.tick() + facts.between_aims;
  return true;
}

// Units that go from one region to one region share a search and its route.
struct Request {
  std::uint32_t layer = 0, from = 0, to = 0;
  std::uint32_t luck = 0;  // picks the unit whose ends the search uses
  Row row = 0;

  auto operator<=>(const Request&) const = default;
  [[nodiscard]] bool shares_with(const Request& other) const {
    return layer == other.layer && from == other.from && to == other.to;
  }
};

struct Group {
  Ticks since;
  std::uint64_t lot = 0;  // decides among equals, so that no side is always served first
  std::span<const Request> requests;
  Route route;
};

void resolve_destinations(World& world, Chunk& chunk) {
  Units& units = world.state.units;
  for (const Row row : chunk.waiting) {
    const Point at = units.position[row];
    const std::optional<Point> reachable =
        world.facts(row).layer->nearest_reachable(at, units.destination[row]);
    units.destination[row] = reachable.value_or(at);
  }
}

std::vector<Request> gather_requests(World& world) {
  Units& units = world.state.units;
  std::vector<Request> requests;
  for (Chunk& chunk : world.chunks) {
    for (const Row row : chunk.waiting) {
      const NavLayer& layer = *world.facts(row).layer;
      const Regions& regions = layer.graph().regions();
      const Cell from = layer.grid().cell_at(units.position[row]);
      if (layer.grid().at(from) == blocked) {
        go_straight(units, row);  // The whole map is closed to it; it is there already.
        continue;
      }
      requests.push_back({world.facts(row).layer_key, regions.region_of(from),
                          regions.region_of(layer.grid().cell_at(units.destination[row])),
                          units.luck[row], row});
    }
    chunk.waiting.clear();
  }
  std::ranges::sort(requests);
  return requests;
}

std::vector<Group> by_urgency(const State& state, std::span<const Request> requests) {
  std::vector<Group> groups;
  while (!requests.empty()) {
    Group group{.since = never, .lot = random_bits(requests.front().luck)};
    std::size_t count = 0;
    for (; count < requests.size() && requests[count].shares_with(requests.front()); ++count) {
      group.since = std::min(group.since, state.units.travel_tick[requests[count].row]);
    }
    group.requests = requests.first(count);
    requests = requests.subspan(count);
    groups.push_back(group);
  }
  std::ranges::sort(groups, {}, [](const Group& group) {
    return std::tuple(group.since, group.lot, group.requests.front().row);
  });
  return groups;
}

void search(World& world, std::span<Group> groups) {
  const Units& units = world.state.units;
  world.parallel_for(groups.size(), [&](std::size_t index) {
    const Row row = groups[index].requests.front().row;
    const NavLayer& layer = *world.facts(row).layer;
    groups[index].route =
        layer.graph().route(layer.grid().cell_at(units.position[row]),
                            layer.grid().cell_at(units.destination[row]), longest_route);
  });
}

void hand_out(State& state, const Group& group) {
  const auto begin = static_cast<std::uint32_t>(state.route_steps.size());
  state.route_steps.insert(state.route_steps.end(), group.route.steps.begin(),
                           group.route.steps.end());
  for (const Request& request : group.requests) {
    state.units.route[request.row] = {begin, static_cast<std::uint32_t>(state.route_steps.size())};
    state.units.travel[request.row] = Travel::underway;
    state.units.travel_tick[request.row] = just_routed;
  }
}

// Drops the steps that no unit has ahead of it, each time the table has doubled.
void sweep_routes(State& state) {
  constexpr std::size_t not_worth_it = 4096;
  std::vector<RouteStep>& steps = state.route_steps;
  if (steps.size() < 2 * std::size_t{state.count().route_steps_kept} + not_worth_it) return;
  std::vector<std::int32_t> users(steps.size() + 1);
  for (const RouteSpan route : state.units.route) {
    ++users[route.begin];
    --users[route.end];
  }
  std::vector<std::uint32_t> moved_to(steps.size() + 1);
  std::uint32_t kept = 0;
  for (std::size_t step = 0; step < steps.size(); ++step) {
    if (users[step] > 0) steps[kept++] = steps[step];
    users[step + 1] += users[step];
    moved_to[step + 1] = kept;
  }
  for (RouteSpan& route : state.units.route) route = {moved_to[route.begin], moved_to[route.end]};
  steps.resize(kept);
  state.count().route_steps_kept = kept;
}

}  // namespace

void steer_now(World& world, Chunk& chunk, Row row) {
  Units& units = world.state.units;
  const NavLayer* layer = world.facts(row).layer;
  if (units.travel[row] == Travel::underway && layer != nullptr && aim_along_route(world, row)) {
    return;
  }
  if (units.travel[row] != Travel::waiting) {
    units.destination[row] = units.task[row].goal;
    if (layer == nullptr ||
        can_go_straight(layer->grid(), units.position[row], units.destination[row])) {
      go_straight(units, row);
      return;
    }
    // It keeps its old aim meanwhile, so that a change of plan makes no pause.
    units.travel[row] = Travel::waiting;
    units.travel_tick[row] = world.state.tick();
    units.route[row] = {};
  }
  chunk.waiting.push_back(row);
}

void plan_routes(World& world) {
  if (std::ranges::all_of(world.chunks, [](const Chunk& chunk) { return chunk.waiting.empty(); })) {
    return;
  }
  for (const Chunk& chunk : world.chunks) {
    for (const Row row : chunk.waiting) world.facts(row).layer->repair(world.parallel_for);
  }
  sweep_routes(world.state);
  world.for_each_chunk(resolve_destinations);
  const std::vector<Request> requests = gather_requests(world);
  std::vector<Group> groups = by_urgency(world.state, requests);

  std::span<Group> left = std::span(groups).first(std::min(searches_per_tick, groups.size()));
  for (std::uint32_t work = 0; work < work_per_tick && !left.empty();) {
    const std::span<Group> batch = left.first(std::min(searches_per_batch, left.size()));
    search(world, batch);
    for (const Group& group : batch) {
      hand_out(world.state, group);
      work += group.route.work;
    }
    left = left.subspan(batch.size());
  }
}

}  // namespace sandtable::sim
