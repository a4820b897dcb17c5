#include "studio/cli/filming.hpp"

#include <cmath>

#include "formats/base/files.hpp"
#include "formats/base/platform.hpp"
#include "formats/link/link.hpp"
#include "formats/records/value_text.hpp"
#include "project/text/json.hpp"
#include "runtime/cinema/reel.hpp"
#include "runtime/cinema/scene_sound.hpp"
#include "studio/cli/console.hpp"
#include "studio/cli/files.hpp"

namespace sandtable::cli {
namespace {

namespace fs = std::filesystem;

constexpr const char *sheet_file = "contact_sheet.png", *subtitle_file = "subtitles.srt",
                     *video_file = "video.mp4", *sound_file = "sound.f32";

constexpr int longest_film_s = 1800;

std::string frame_file(std::size_t index) { return fmt::format("frame{:05}.png", index); }

// A folder of an earlier run is known by its contact sheet, which is written first.
Result<> prepare_folder(const fs::path& folder, bool force) {
  std::error_code error;
  const bool earlier = fs::exists(folder / sheet_file, error) &&
                       check_output(folder / sheet_file, Output::picture, false);
  if (fs::exists(folder, error) && !fs::is_directory(folder, error))
    return fail("{}: it already exists, and is not a folder", folder.string());
  if (!force && !earlier && fs::exists(folder, error) && !fs::is_empty(folder, error))
    return fail("{}: it already exists and is not a filmed cutscene; give --force to write into it",
                folder.string());
  fs::create_directories(folder, error);
  if (error) return fail("{}: cannot write: {}", folder.string(), error.message());
  // Frames left from a longer film would run on into this one's video.
  for (std::size_t index = 0; fs::remove(folder / frame_file(index), error);) ++index;
  fs::remove(folder / video_file, error);
  return {};
}

// False if there is no ffmpeg.
Result<bool> encode_video(const fs::path& folder, int frames_a_second) {
  std::vector<std::string> words{"ffmpeg",
                                 "-nostdin",
                                 "-loglevel",
                                 "error",
                                 "-y",
                                 "-framerate",
                                 std::to_string(frames_a_second),
                                 "-i",
                                 "frame%05d.png",
                                 "-f",
                                 "f32le",
                                 "-ar",
                                 std::to_string(runtime::sample_rate),
                                 "-ac",
                                 "2",
                                 "-i",
                                 sound_file,
                                 "-vf",
                                 "pad=ceil(iw/2)*2:ceil(ih/2)*2",
                                 "-pix_fmt",
                                 "yuv420p",
                                 video_file};
  // It runs in the folder, whose name it would otherwise read as a pattern or a protocol.
  const std::optional<formats::ProgramRun> run = formats::run_program(std::move(words), folder);
  if (!run) return false;
  if (!run->succeeded)
    return fail("{}: ffmpeg could not make it; the frames are kept",
                (folder / video_file).string());
  return true;
}

Result<bool> make_video(const fs::path& folder, const runtime::Screening& screening,
                        int frames_a_second) {
  const std::vector<float> stereo = runtime::mix_down(screening);
  const auto written = formats::write_file(
      folder / sound_file,
      {reinterpret_cast<const std::uint8_t*>(stereo.data()), stereo.size() * sizeof(float)});
  if (!written) return failure(written);
  Result<bool> made = encode_video(folder, frames_a_second);
  std::error_code error;
  fs::remove(folder / sound_file, error);
  return made;
}

Result<Reply> film_all(const runtime::Screening& screening, const RenderOptions& options,
                       const runtime::ShotOptions& shot, bool force) {
  const fs::path folder = options.picture;
  const auto save = [&](const std::string& name, const formats::Image& image) {
    return write_output(folder / name, Output::picture, encode_png(image), true);
  };
  std::vector<double> times(static_cast<std::size_t>(
      std::ceil(screening.play->length * static_cast<float>(options.fps))));
  for (std::size_t index = 0; index < times.size(); ++index)
    times[index] = static_cast<double>(index) / options.fps;
  std::size_t frames = 0;
  const Result<bool> video =
      prepare_folder(folder, force)
          .and_then([&] { return runtime::contact_sheet(screening, shot); })
          .and_then([&](const formats::Image& sheet) { return save(sheet_file, sheet); })
          .and_then([&] {
            return formats::write_file(folder / subtitle_file,
                                       formats::as_bytes(runtime::subrip_of(*screening.play)));
          })
          .and_then([&] {
            return runtime::shoot(screening, times, shot, [&](const formats::Image& image) {
              return save(frame_file(frames++), image);
            });
          })
          .and_then([&] { return make_video(folder, screening, options.fps); });
  if (!video) return failure(video);
  if (!*video) tell("No video was made, as ffmpeg is not installed.");
  return Reply{fmt::format("Wrote {} frames, a contact sheet{} in {}", frames,
                           *video ? ", subtitles and a video" : " and subtitles", options.picture),
               json_text(project::Json::Object{{"folder", options.picture},
                                               {"frames", static_cast<double>(frames)},
                                               {"video", *video}})};
}

}  // namespace

Result<Reply> film(const formats::Content& content, const MatchOptions& match,
                   const RenderOptions& options, const runtime::ShotOptions& shot) {
  const bool force = match.force;
  const auto record = look_up(content, formats::Kind::cutscene, options.cutscene);
  if (!record) return failure(record);
  auto linked = link_cutscene(content, (*record)->id, {.language = match.language});
  if (!linked) return failure(linked);
  const auto stage = std::make_shared<const formats::Stage>(*std::move(linked));
  const runtime::Screening screening{stage, {stage, stage->cutscenes.data()}};
  const double length = screening.play->length;
  if (options.time < 0) {
    if (length == 0)
      return fail("cutscene '{}': it has no length, so there is nothing to film", options.cutscene);
    if (length > longest_film_s)
      return fail("cutscene '{}': it lasts {:g} s; the limit for filming is {} s", options.cutscene,
                  length, longest_film_s);
    return film_all(screening, options, shot, force);
  }
  if (options.time > length)
    return fail("cutscene '{}': it ends at {:g} s, before --time", options.cutscene, length);
  return check_output(options.picture, Output::picture, force)
      .and_then([&] {
        return runtime::shoot(screening, {options.time}, shot, [&](const formats::Image& image) {
          return write_output(options.picture, Output::picture, encode_png(image), force);
        });
      })
      .map([&] { return wrote(options.picture); });
}

}  // namespace sandtable::cli
