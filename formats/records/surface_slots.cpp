#include "formats/records/surface_slots.hpp"

#include <bitset>

#include "formats/records/records.hpp"
#include "sim/scenario/limits.hpp"

namespace sandtable::formats {

sim::SurfaceIndex free_slot(const Content& content) {
  std::bitset<sim::limits::surfaces> taken;
  for (const Surface* surface : content.all<Surface>()) taken.set(surface->slot);
  sim::SurfaceIndex slot = 0;
  while (taken[slot] && slot < taken.size() - 1) ++slot;
  return slot;
}

}  // namespace sandtable::formats
