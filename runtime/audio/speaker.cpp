#include "runtime/audio/speaker.hpp"

#include <RtAudio.h>
#include <alsa/asoundlib.h>

#include <condition_variable>
#include <memory>
#include <mutex>

namespace sandtable::runtime {
namespace {

void ignore_alsa_message(const char*, int, const char*, int, const char*, ...) {
}  // NOLINT(modernize-avoid-variadic-functions)

int fill(void* output, void*, unsigned frames, double, RtAudioStreamStatus, void* mixer) {
  static_cast<Mixer*>(mixer)->render({static_cast<float*>(output), std::size_t{2} * frames});
  return 0;
}

// Null if this sound system has no device that works.
std::unique_ptr<RtAudio> open_stream(RtAudio::Api api, Mixer& mixer) try {
  auto audio = std::make_unique<RtAudio>(api);
  audio->showWarnings(false);
  if (audio->getDeviceCount() == 0) return nullptr;
  RtAudio::StreamParameters output;
  output.deviceId = audio->getDefaultOutputDevice();
  output.nChannels = 2;
  RtAudio::StreamOptions options;
  options.streamName = "Sandtable";
  unsigned frames = 1024;
  audio->openStream(&output, nullptr, RTAUDIO_FLOAT32, sample_rate, &frames, fill, &mixer,
                    &options);
  audio->startStream();
  return audio;
} catch (const RtAudioError&) {
  return nullptr;
}

}  // namespace

Speaker::Speaker() : thread_([this](const std::stop_token& stop) { run(stop); }) {}

void Speaker::play(const Cue& cue) { mixer_.play(cue); }

void Speaker::run(const std::stop_token& stop) {
  snd_lib_error_set_handler(ignore_alsa_message);
  // Left to choose, RtAudio tries JACK first, which complains aloud when it has no server.
  std::unique_ptr<RtAudio> stream = open_stream(RtAudio::LINUX_PULSE, mixer_);
  if (!stream) stream = open_stream(RtAudio::LINUX_ALSA, mixer_);
  if (!stream) return;
  std::mutex mutex;
  std::unique_lock lock(mutex);
  std::condition_variable_any().wait(lock, stop, [] { return false; });
}

}  // namespace sandtable::runtime
