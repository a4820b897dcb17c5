#include "studio/tools/graph/live.hpp"

#include <fmt/core.h>

#include "formats/base/measures.hpp"
#include "sim/scenario/node_rules.hpp"

namespace sandtable::studio {
namespace {

std::string open_text(sim::NodeRole role, const sim::NodeStatus& status, sim::Ticks now) {
  std::string text = role == sim::NodeRole::objective   ? "Open"
                     : role == sim::NodeRole::condition ? "Watching"
                                                        : "Under way";
  if (status.needed > 0) text += fmt::format(" · {} of {}", status.progress, status.needed);
  if (status.due != sim::never) text += fmt::format(" · {} left", clock_text(status.due - now));
  if (status.fired > 0) text += fmt::format(" · fired {}×", status.fired);
  return text;
}

}  // namespace

std::string status_text(sim::NodeKind kind, const sim::NodeStatus& status, sim::Ticks now) {
  const sim::NodeRole role = sim::role_of(kind);
  const bool objective = role == sim::NodeRole::objective;
  const std::string when = status.fired_at.raw < 0 ? "" : " at " + clock_text(status.fired_at);
  if (status.state == sim::ObjectiveState::open) return open_text(role, status, now);
  if (status.state == sim::ObjectiveState::failed) return "Failed" + when;
  if (status.state == sim::ObjectiveState::cancelled) return "Cancelled";
  if (objective) return status.state == sim::ObjectiveState::met ? "Met" + when : "Locked";
  if (status.skipped > 0) return fmt::format("Found nothing to act on {}×", status.skipped);
  if (status.fired > 1) return fmt::format("Fired {}×, last{}", status.fired, when);
  return status.fired == 1 ? "Fired" + when : "Waiting";
}

}  // namespace sandtable::studio
