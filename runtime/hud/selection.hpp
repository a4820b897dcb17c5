#pragma once

#include <array>

#include "runtime/render/camera.hpp"

namespace sandtable::runtime {

// The units that the player has picked: any number of their own, or one other to look at.
class Selection {
 public:
  using Ids = std::vector<sim::UnitId>;

  Selection(Scene& scene, sim::TeamIndex team) : scene_(scene), team_(team) {}

  // Call when the scene's figures have changed. It forgets the dead and unseen, and marks the rest.
  void refresh();

  [[nodiscard]] const Ids& ids() const { return ids_; }  // sorted
  // Indices into the scene's figures, and so into its frame's units.
  [[nodiscard]] const std::vector<std::size_t>& figures() const { return figures_; }
  [[nodiscard]] bool is_own() const;
  // Of at least one unit.
  [[nodiscard]] sim::Point centre() const;

  // With `adding`, a click adds or removes one unit, and the others keep what is selected.
  void click(const Viewpoint& view, Pixel pixel, bool adding);
  void box(const Viewpoint& view, Pixel corner, Pixel opposite, bool adding);
  // All on the screen of the type under the pointer.
  void click_type(const Viewpoint& view, Pixel pixel, bool adding);
  void select_army();
  void select(sim::UnitId unit) { take({unit}, false); }
  // Keeps only this type, or with `keep` false only the others.
  void filter(sim::TypeIndex type, bool keep);
  void clear() { take({}, false); }

  void store_group(std::size_t number);
  void recall_group(std::size_t number, bool adding);

 private:
  template <class Wanted>
  [[nodiscard]] Ids own(const std::vector<std::size_t>& figures, Wanted wanted) const;
  [[nodiscard]] bool is_mobile(const Figure& figure) const;
  void take(Ids ids, bool adding);

  Scene& scene_;
  sim::TeamIndex team_;
  Ids ids_;
  std::vector<std::size_t> figures_;
  std::array<Ids, 10> groups_;
};

}  // namespace sandtable::runtime
