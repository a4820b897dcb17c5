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
  } else if (const auto effect = formats::effect_named(audio.built_in)) {
    manner.sound = static_cast<Sound>(*effect);
    manner.loops = false;
  } else if (const auto piece = formats::piece_named(audio.built_in)) {
    const formats::Theme theme = theme_of(stage, piece->idiom);
    const std::tuple key(theme.idiom, theme.tune, piece->motif);
    if (!pieces_.contains(key)) pieces_.emplace(key, compose(theme, piece->motif));
    manner.recording = &pieces_.at(key);
  } else {
    manner.gain = 0;
  }
  sink_(manner);
}

}  // namespace sandtable::runtime
