#pragma once

#include <array>
#include <atomic>
#include <span>

#include "runtime/audio/sounds.hpp"

namespace sandtable::runtime {

// Mixes cues into stereo. One thread may call play() while another calls render(); neither locks
// or allocates.
class Mixer {
 public:
  Mixer();

  // The cue is dropped if the queue is full, as it is when nothing renders.
  void play(const Cue& cue);
  // Fills left and right samples in turn. They never leave the range from -1 to 1.
  void render(std::span<float> stereo);
  // For the rendering thread, after a time with no device: only what loops is still worth hearing.
  void drop_effects();
  // Factors, which apply to what is already playing too. Any thread may set them.
  void set_volumes(float music, float effects);

 private:
  struct Voice {
    std::span<const float> samples;  // empty while the voice is free
    double position = 0;             // in frames; negative during the delay
    float step = 1, left = 0, right = 0;
    std::size_t sides = 1;  // samples in a frame
    std::uint64_t channel = 0;
    bool loops = false, music = false;
    float fading = 1;  // what its level is multiplied by at each frame

    [[nodiscard]] float importance() const;
    void add_to(std::span<float> stereo, float volume);
  };

  void start(const Cue& cue);
  void limit(std::span<float> stereo);

  const std::array<std::vector<float>, sound_count>& sounds_;
  std::atomic<float> music_volume_ = 1, effects_volume_ = 1;
  std::array<Cue, 128> queue_;
  std::atomic<std::size_t> queued_ = 0, taken_ = 0;
  std::array<Voice, 40> voices_;
  float limiter_gain_ = 1;
};

}  // namespace sandtable::runtime
