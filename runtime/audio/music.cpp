#include "runtime/audio/music.hpp"

#include <algorithm>
#include <cmath>

#include "runtime/audio/band.hpp"
#include "sim/math/random.hpp"

namespace sandtable::runtime {
namespace {

using formats::Motif;
using Pattern = std::string_view;  // a bar of sixteenths: a digit strikes, '-' holds and '.' rests

constexpr Instrument brass{{1, 0.8F, 0.6F, 0.45F, 0.3F, 0.2F, 0.12F, 0.07F},
                           0.04F,
                           0.4F,
                           0.7F,
                           0.09F,
                           0.9F,
                           0.003F,
                           0.003F};
constexpr Instrument strings{
    {1, 0.5F, 0.35F, 0.25F, 0.18F, 0.12F, 0.08F, 0.05F}, 0.3F, 2, 0.8F, 0.4F, 3, 0.003F, 0.006F};
constexpr Instrument flute{{1, 0.25F, 0.12F, 0.04F}, 0.05F, 0.6F, 0.8F, 0.12F, 1, 0.007F};
constexpr Instrument reed{
    {0.8F, 0.2F, 0.7F, 0.15F, 0.4F, 0.1F, 0.2F}, 0.04F, 0.5F, 0.8F, 0.08F, 2, 0.005F};
constexpr Instrument horn{
    {1, 0.55F, 0.3F, 0.12F, 0.05F}, 0.09F, 0.8F, 0.75F, 0.2F, 1.5F, 0.002F, 0.004F};
constexpr Instrument pluck{
    {1, 0.6F, 0.45F, 0.3F, 0.25F, 0.15F, 0.1F, 0.08F}, 0.003F, 0.35F, 0, 0.4F, 0.12F};
constexpr Instrument saw{{1, 0.5F, 0.33F, 0.25F, 0.2F, 0.17F, 0.14F, 0.12F},
                         0.005F,
                         0.2F,
                         0.5F,
                         0.06F,
                         0.15F,
                         0,
                         0.008F};
constexpr Instrument square{
    {1, 0, 0.33F, 0, 0.2F, 0, 0.14F}, 0.01F, 0.3F, 0.6F, 0.1F, 0.6F, 0.004F, 0.005F};
constexpr Instrument bass{{1, 0.5F, 0.2F, 0.08F}, 0.012F, 0.4F, 0.4F, 0.08F, 0.3F};

constexpr Drum bass_drum{110, 52, 0.15F, 500, 0.11F}, war_drum{130, 66, 0.25F, 700, 0.2F},
    frame_drum{210, 130, 0.3F, 1500, 0.07F}, snare{260, 190, 0.8F, 6000, 0.05F},
    block{900, 820, 0.15F, 3000, 0.02F}, shaker{0, 0, 1, 12'000, 0.02F};

struct Percussion {
  Drum drum;
  Pattern pattern;  // its digits are loudness
};

struct Manner {
  double tempo = 0;
  float tonic = 0;                   // hertz
  std::array<int, 7> scale, shaded;  // semitones; the second is for the dark motifs
  std::array<int, 8> chords;         // the degree of each bar's root
  Instrument lead, backing;
  Pattern figure, bass_line;  // their digits are notes of the chord
  std::array<Pattern, 4> rhythms;
  std::array<Percussion, 3> drums;
};

constexpr std::array major{0, 2, 4, 5, 7, 9, 11}, minor{0, 2, 3, 5, 7, 8, 10},
    dorian{0, 2, 3, 5, 7, 9, 10}, phrygian{0, 1, 3, 5, 7, 8, 10};

// By idiom. A five-note scale repeats two of its notes, so that degrees mean the same in all.
constexpr auto manners = std::to_array<Manner>({
    {112,
     146.83F,
     minor,
     phrygian,
     {0, 0, 3, 4, 5, 3, 4, 0},
     brass,
     horn,
     "....1-......2-..",
     "0--.....2--.....",
     {"1--11---1---1---", "1---1--11-------", "1-----1-1--11---", "1--11--11-------"},
     {{{bass_drum, "9...6...8...6..."},
       {snare, "5..35.3.5..35333"},
       {shaker, "4.......3......."}}}},
    {96,
     196,
     {0, 2, 4, 7, 7, 9, 12},
     {0, 3, 3, 5, 7, 10, 10},
     {0, 5, 1, 4, 0, 5, 4, 0},
     flute,
     pluck,
     "0-2-3-2-1-2-3-4-",
     "0-------2-------",
     {"1-----1-1-1-1---", "1---1-111-------", "1-1-1---1-----1-", "1-------1-1-1-1-"},
     {{{war_drum, "8.......6.4....."}, {block, "....5.......5.3."}, {shaker, "..2...2...2...2."}}}},
    {126,
     130.81F,
     dorian,
     minor,
     {0, 0, 6, 3, 0, 2, 6, 0},
     square,
     saw,
     "0230230230230232",
     "0.0-..0-0.0-..2-",
     {"1--1--1-----1-1-", "1-----1-----1---", "1-1---1-1---1---", "1--1--1-1-------"},
     {{{bass_drum, "9...9...9...9..."},
       {snare, "....7.......7..."},
       {shaker, "2.5.2.5.2.5.2.53"}}}},
    {88,
     174.61F,
     major,
     minor,
     {0, 3, 0, 4, 5, 3, 4, 0},
     reed,
     pluck,
     "0---1-2-3---2-1-",
     "0-------2---1---",
     {"1-----1-1---1---", "1---1-1-1-------", "1---1---1-----1-", "1-1-1---1-------"},
     {{{bass_drum, "6...3...5...3..."},
       {snare, "....3.......3.22"},
       {shaker, "..2...2...2...2."}}}},
    {102,
     164.81F,
     dorian,
     phrygian,
     {0, 0, 6, 0, 3, 2, 6, 0},
     pluck,
     pluck,
     "0---2-3-0---2-3-",
     "0---------------",
     {"1---1-1-1---1-1-", "1---1-1-1---1---", "1-1-1---1-1-1---", "1-111-1-1-------"},
     {{{frame_drum, "8...5.4.8...5.4."},
       {war_drum, "6..............."},
       {shaker, "....4.......4.3."}}}},
    {120,
     110,
     phrygian,
     phrygian,
     {0, 0, 1, 0, 3, 1, 6, 0},
     horn,
     reed,
     "0-------2-------",
     "0--.0--.0--.0-0-",
     {"1-------1---1---", "1-----1-1-------", "1---1---1-------", "1-----------1-1-"},
     {{{war_drum, "9...7.5.9...7.55"},
       {frame_drum, "..4...4...4.6.4."},
       {block, "....4.......4..."}}}},
});

struct Arrangement {
  double pace = 1;
  int bars = 16;
  bool dark = false;
  float lead = 1, backing = 1, drums = 1;
  float level = 0;  // root mean square
};

// By motif.
constexpr auto arrangements = std::to_array<Arrangement>({
    {1, 16, false, 1, 1, 0.8F, 0.14F},
    {0.8, 8, false, 0.45F, 0.7F, 0.3F, 0.08F},
    {0.9, 8, true, 0.25F, 1, 0.7F, 0.1F},
    {1.25, 16, true, 1, 1.2F, 1.4F, 0.17F},
    {0.65, 8, true, 1, 0.3F, 0, 0.1F},
    {1.1, 8, false, 1.3F, 1, 1, 0.17F},
});

// Which of the tune's phrases each bar plays. The last phrase is the close.
constexpr std::array form{0, 1, 0, 2, 0, 1, 3, 6, 4, 5, 4, 2, 0, 1, 3, 6};
constexpr int closing_phrase = 6;

// Calls `note(sixteenth, length, digit)`.
template <class Note>
void for_each_note(Pattern pattern, Note note) {
  for (std::size_t at = 0; at < pattern.size(); ++at) {
    if (pattern[at] == '-' || pattern[at] == '.') continue;
    const std::size_t end = std::min(pattern.find_first_not_of('-', at + 1), pattern.size());
    note(static_cast<int>(at), static_cast<int>(end - at), pattern[at] - '0');
  }
}

class Composer {
 public:
  Composer(formats::Theme theme, Motif motif)
      : manner_(manners[static_cast<std::size_t>(theme.idiom)]),
        parts_(arrangements[static_cast<std::size_t>(motif)]),
        tune_(static_cast<std::uint64_t>(theme.tune) * manners.size() +
              static_cast<std::size_t>(theme.idiom)),
        sixteenth_(15 / beats_a_minute(theme.idiom, motif)),
        band_(time(parts_.bars, 0)) {}

  [[nodiscard]] formats::Sound play() && {
    for (int bar = 0; bar < parts_.bars; ++bar) {
      add_melody(bar);
      add_harmony(bar);
    }
    add_drums();
    return std::move(band_).finish(parts_.level);
  }

 private:
  [[nodiscard]] double time(int bar, int sixteenth) const {
    return (bar * 16 + sixteenth) * sixteenth_;
  }
  [[nodiscard]] int root(int bar) const { return manner_.chords[bar % manner_.chords.size()]; }

  // Degree 7 is the tonic.
  [[nodiscard]] float hertz(int degree) const {
    const int semitones =
        (degree / 7 - 1) * 12 + (parts_.dark ? manner_.shaded : manner_.scale)[degree % 7];
    return manner_.tonic * std::exp2(static_cast<float>(semitones) / 12);
  }

  // It moves mostly by step, and lands on a note of the chord on the strong beats.
  void add_melody(int bar) {
    const int phrase = form[bar];
    const auto draw = [&](int salt, std::size_t count) {
      return sim::random_bits(tune_, static_cast<std::uint64_t>(phrase) * 32 + salt) % count;
    };
    int degree = 14 + static_cast<int>(draw(16, 4)) + (phrase == 4 || phrase == 5 ? 3 : 0);
    const Pattern rhythm =
        phrase == closing_phrase ? "1-----------...." : manner_.rhythms[draw(17, 4)];
    for_each_note(rhythm, [&](int at, int length, int) {
      constexpr std::array steps{-2, -1, -1, -1, 1, 1, 1, 2};
      degree = std::clamp(degree + steps[draw(at, steps.size())], 11, 22);
      const int above_root = (degree - root(bar)) % 7;
      if (at % 8 == 0) degree += above_root == 6 ? 1 : -(above_root % 2);
      if (phrase == closing_phrase) degree = 14;
      const double seconds = length * sixteenth_ * 0.92;
      band_.play(manner_.lead, hertz(degree), seconds, {time(bar, at), 0.5F * parts_.lead, 0.1F});
      if (bar >= 8)
        band_.play(strings, hertz(degree - 7), seconds, {time(bar, at), 0.2F * parts_.lead, -0.3F});
    });
  }

  void add_harmony(int bar) {
    constexpr std::array chord{0, 2, 4, 7, 9};
    const int low = root(bar), middle = low + (low > 3 ? 0 : 7);
    for_each_note(manner_.bass_line, [&](int at, int length, int note) {
      band_.play(bass, hertz((low + chord[note]) % 7), length * sixteenth_, {time(bar, at), 0.4F});
    });
    for_each_note(manner_.figure, [&](int at, int length, int note) {
      band_.play(manner_.backing, hertz(middle + chord[note]), length * sixteenth_ * 0.9,
                 {time(bar, at), 0.2F * parts_.backing, -0.45F});
    });
    for (int note = 0; note < 3; ++note) {
      band_.play(strings, hertz(middle + chord[note]), 16 * sixteenth_,
                 {time(bar, 0), 0.075F, 0.6F * static_cast<float>(note - 1)});
    }
  }

  void add_drums() {
    float pan = 0;
    for (const Percussion& part : manner_.drums) {
      std::vector<Band::Place> places;
      for (int bar = 0; bar < parts_.bars; ++bar) {
        for_each_note(part.pattern, [&](int at, int, int loudness) {
          places.push_back({time(bar, at), static_cast<float>(loudness) / 9 * parts_.drums, pan});
        });
      }
      band_.strike(part.drum, places);
      pan += 0.25F;
    }
  }

  const Manner& manner_;
  const Arrangement& parts_;
  std::uint64_t tune_;
  double sixteenth_;  // seconds
  Band band_;
};

}  // namespace

formats::Theme theme_of(const formats::Stage& stage, std::optional<formats::Idiom> idiom) {
  if (idiom) {
    const auto found = std::ranges::find(stage.themes, *idiom, &formats::Theme::idiom);
    return found != stage.themes.end() ? *found : formats::Theme{*idiom};
  }
  if (stage.themes.empty()) return {};
  if (!stage.scenario) return stage.themes[0];
  return stage.themes[stage.scenario->teams[stage.own_team()].faction.value_or(0)];
}

double beats_a_minute(formats::Idiom idiom, Motif motif) {
  return manners[static_cast<std::size_t>(idiom)].tempo *
         arrangements[static_cast<std::size_t>(motif)].pace;
}

formats::Sound compose(formats::Theme theme, Motif motif) { return Composer(theme, motif).play(); }

}  // namespace sandtable::runtime
