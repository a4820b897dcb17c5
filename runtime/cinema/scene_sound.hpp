#pragma once

#include <set>

#include "runtime/audio/soundtrack.hpp"
#include "runtime/cinema/screening.hpp"

namespace sandtable::runtime {

// Keeps a cutscene's sounds, voices and music in step with its time.
class SceneSound {
 public:
  explicit SceneSound(Soundtrack& soundtrack) : soundtrack_(soundtrack) {}

  // Call it for each picture. After a jump, all but the music start again from the new time.
  void follow(const Screening& screening);
  void stop();

 private:
  Soundtrack& soundtrack_;
  std::set<std::uint64_t> channels_;  // that are sounding: each is a record's id
  std::optional<double> last_;
};

// All of a cutscene's sound, as left and right samples in turn at `sample_rate`.
[[nodiscard]] std::vector<float> mix_down(Screening screening);

}  // namespace sandtable::runtime
