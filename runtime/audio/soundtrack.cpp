#include "runtime/audio/soundtrack.hpp"

namespace sandtable::runtime {

void Soundtrack::play(const formats::Stage& stage, const formats::Audio& audio, Cue manner) {
  if (audio.sound) {
    const formats::SoundAsset& asset = stage.sounds[*audio.sound];
    if (!recordings_.contains(asset.hash))
      recordings_.emplace(asset.hash, formats::decode_sound(*asset.file));
    const Result<formats::Sound>& recording = recordings_.at(asset.hash);
    manner.recording = recording ? &*recording : nullptr;
    manner.gain *= recording ? asset.volume : 0;
  } else if (const std::optional<Sound> sound = sound_named(audio.built_in)) {
    manner.sound = *sound;
  } else {
    manner.gain = 0;
  }
  sink_(manner);
}

}  // namespace sandtable::runtime
