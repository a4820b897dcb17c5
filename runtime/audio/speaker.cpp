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

int pull(void* output, void*, unsigned frames, double, RtAudioStreamStatus, void* source) {
  (*static_cast<Speaker::Fill*>(source))({static_cast<float*>(output), std::size_t{2} * frames});
  return 0;
}

// Null if this sound system has no device that works.
std::unique_ptr<RtAudio> open_stream(RtAudio::Api api, Speaker::Fill& fill) try {
  auto audio = std::make_unique<RtAudio>(api);
  audio->showWarnings(false);
  if (audio->getDeviceCount() == 0) return nullptr;
  RtAudio::StreamParameters output;
  output.deviceId = audio->getDefaultOutputDevice();
  output.nChannels = 2;
  RtAudio::StreamOptions options;
  options.streamName = "Sandtable";
  unsigned frames = 1024;
  audio->openStream(&output, nullptr, RTAUDIO_FLOAT32, sample_rate, &frames, pull, &fill, &options,
                    [](RtAudioError::Type, const std::string&) {});
  if (audio->isStreamOpen()) audio->startStream();
  return audio->isStreamRunning() ? std::move(audio) : nullptr;
} catch (const RtAudioError&) {
  return nullptr;
}

}  // namespace

Speaker::Speaker(Opener open, std::chrono::milliseconds patience)
    : thread_([this, open = std::move(open), patience](const std::stop_token& stop) {
        run(stop, open, patience);
      }) {}

std::shared_ptr<void> Speaker::open_default(Fill& fill) {
  snd_lib_error_set_handler(ignore_alsa_message);
  // Left to choose, RtAudio tries JACK first, which complains aloud when it has no server.
  std::unique_ptr<RtAudio> stream = open_stream(RtAudio::LINUX_PULSE, fill);
  return stream ? std::move(stream) : open_stream(RtAudio::LINUX_ALSA, fill);
}

void Speaker::run(const std::stop_token& stop, const Opener& open,
                  std::chrono::milliseconds patience) {
  std::atomic<bool> pulled = false;
  Fill fill = [&](std::span<float> stereo) {
    mixer_.render(stereo);
    pulled = true;
  };
  std::mutex mutex;
  std::unique_lock lock(mutex);
  std::condition_variable_any timer;
  while (!stop.stop_requested()) {
    std::shared_ptr<void> device = open(fill);
    do {
      timer.wait_for(lock, stop, patience, [] { return false; });
    } while (pulled.exchange(false) && !stop.stop_requested());
    device.reset();
    mixer_.drop_effects();
  }
}

}  // namespace sandtable::runtime
