#include "formats/sound/sound.hpp"

#include <sndfile.h>

#include <algorithm>
#include <cmath>
#include <memory>

namespace sandtable::formats {
namespace {

struct Cursor {
  ByteView bytes;
  sf_count_t at = 0;
  Bytes written;  // which `bytes` then views
};

Cursor& cursor_of(void* data) { return *static_cast<Cursor*>(data); }

SF_VIRTUAL_IO memory_io() {
  return {.get_filelen = [](void* data) -> sf_count_t { return std::ssize(cursor_of(data).bytes); },
          .seek =
              [](sf_count_t offset, int whence, void* data) {
                Cursor& cursor = cursor_of(data);
                const sf_count_t size = std::ssize(cursor.bytes);
                const sf_count_t base =
                    whence == SEEK_END ? size : (whence == SEEK_CUR ? cursor.at : 0);
                cursor.at = base + std::clamp(offset, -base, size - base);
                return cursor.at;
              },
          .read =
              [](void* into, sf_count_t count, void* data) {
                Cursor& cursor = cursor_of(data);
                count = std::clamp<sf_count_t>(count, 0, std::ssize(cursor.bytes) - cursor.at);
                std::copy_n(cursor.bytes.begin() + cursor.at, count,
                            static_cast<std::uint8_t*>(into));
                cursor.at += count;
                return count;
              },
          .write =
              [](const void* from, sf_count_t count, void* data) {
                Cursor& cursor = cursor_of(data);
                cursor.written.resize(std::max(std::ssize(cursor.written), cursor.at + count));
                std::copy_n(static_cast<const std::uint8_t*>(from), count,
                            cursor.written.begin() + cursor.at);
                cursor.bytes = cursor.written;
                cursor.at += count;
                return count;
              },
          .tell = [](void* data) { return cursor_of(data).at; }};
}

}  // namespace

Result<Sound> decode_sound(ByteView file) {
  constexpr int highest_rate = 192'000;
  constexpr sf_count_t block = 65'536;  // frames
  Cursor cursor{file};
  SF_VIRTUAL_IO io = memory_io();
  SF_INFO info{};
  const std::unique_ptr<SNDFILE, decltype(&sf_close)> reader(
      sf_open_virtual(&io, SFM_READ, &info, &cursor), sf_close);
  if (!reader) return fail("not a WAV, OGG or FLAC sound, or a damaged one");
  if (info.channels > 2) return fail("it has {} channels; the limit is 2", info.channels);
  if (info.samplerate > highest_rate) {
    return fail("it has {} samples a second; the limit is {}", info.samplerate, highest_rate);
  }
  const sf_count_t most = sf_count_t{longest_sound_s} * info.samplerate;
  const bool stated = info.frames != SF_COUNT_MAX;

  Sound sound{.rate = info.samplerate, .channels = info.channels};
  sf_count_t frames = 0;
  for (sf_count_t read = block; read == block;) {
    if (std::max(frames, stated ? info.frames : 0) > most) {
      return fail("it is too long; the limit is {} minutes", longest_sound_s / 60);
    }
    sound.samples.resize((frames + block) * info.channels);
    read = sf_readf_float(reader.get(), &sound.samples[frames * info.channels], block);
    frames += read;
  }
  if (stated && frames < info.frames) return fail("it is damaged, or has been cut short");
  if (frames == 0) return fail("it holds no sound");
  sound.samples.resize(frames * info.channels);
  for (float& sample : sound.samples)
    sample = std::isnan(sample) ? 0 : std::clamp(sample, -1.0F, 1.0F);
  return sound;
}

Bytes encode_wav(const Sound& sound) {
  Cursor cursor;
  SF_VIRTUAL_IO io = memory_io();
  SF_INFO info{.samplerate = sound.rate,
               .channels = sound.channels,
               .format = SF_FORMAT_WAV | SF_FORMAT_PCM_16};
  SNDFILE* writer = sf_open_virtual(&io, SFM_WRITE, &info, &cursor);
  sf_write_float(writer, sound.samples.data(), std::ssize(sound.samples));
  sf_close(writer);
  return std::move(cursor.written);
}

}  // namespace sandtable::formats
