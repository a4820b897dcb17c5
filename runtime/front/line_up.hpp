#pragma once

#include "formats/link/link.hpp"
#include "runtime/hud/sheet.hpp"

namespace sandtable::runtime {

[[nodiscard]] SheetRow difficulty_row(sim::Difficulty& difficulty);

// The choices before a skirmish or a network match. The rows that it makes change it.
class LineUp {
 public:
  // It needs a skirmish, or if it is `networked` any mission. Then no team is the player's, as
  // people take theirs in the lobby.
  LineUp(const formats::Content& content, bool networked);

  [[nodiscard]] const formats::Mission& mission() const { return *missions_[map_]; }
  [[nodiscard]] bool is_skirmish() const { return mission().mode == formats::Mode::skirmish; }
  // Those that are not neutral.
  [[nodiscard]] std::vector<std::size_t> teams() const;
  [[nodiscard]] bool played() const;
  [[nodiscard]] std::string obstacle() const;

  // With no teams or buttons yet.
  [[nodiscard]] Sheet sheet();
  // Its first dial says who plays it, and its second the faction, if it has one.
  [[nodiscard]] SheetRow team_row(std::size_t team);
  void roll_seed();
  // Takes on as much as makes sense of choices that were made on another machine.
  void follow(std::string_view name, const formats::Setup& given);

  formats::Setup setup;

 private:
  struct Seat {
    std::string title;
    sim::Control control{};
    std::optional<formats::RecordId> ai;
    bool absent = false;
  };

  void choose_map(std::size_t map);
  void choose_seed(std::optional<std::uint64_t> seed, bool typed = false);
  void draw_map();
  [[nodiscard]] SheetRow seed_row();
  [[nodiscard]] std::size_t seat_of(std::size_t team) const;
  [[nodiscard]] Dial seat_dial(std::size_t team);
  [[nodiscard]] Dial faction_dial(std::size_t team);
  [[nodiscard]] Dial side_dial(std::size_t team);
  [[nodiscard]] Dial colour_dial(std::size_t team);

  formats::Content content_;
  bool networked_;
  std::vector<const formats::Faction*> factions_;
  std::vector<const formats::Mission*> missions_;
  std::vector<Seat> seats_;
  std::size_t map_ = 0;
  bool typing_ = false;  // the seed
  Scene scene_;
  std::shared_ptr<const formats::Image> picture_;
};

}  // namespace sandtable::runtime
