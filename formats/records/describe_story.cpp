#include "formats/records/describing.hpp"
#include "sim/scenario/limits.hpp"

namespace sandtable::formats::describing {
namespace {

namespace limits = sim::limits;

constexpr std::int64_t longest_scene = sim::seconds(3600).raw;

template <class T>
Field time() {
  return field<&T::time>("time", "From the cutscene's start.", 0, longest_scene);
}
template <auto Member>
Field height(std::string_view name) {
  return field<Member>(name, "Above the ground there, or the set's origin.", -limits::height.raw,
                       limits::height.raw);
}
template <class T>
Field easing() {
  return choice<&T::easing>("easing", "Of the move that ends here.",
                            {"smooth", "linear", "ease_in", "ease_out"});
}

template <class T>
KindInfo on_timeline(KindInfo description) {
  description.owner = Kind::cutscene;
  description.needs_name = false;
  description.limit = 10'000;
  return kind<T>(std::move(description));
}

KindInfo sound() {
  return kind<StoredSound>({
      .name = "sound",
      .label = "Sound",
      .plural = "Sounds",
      .help = "An imported WAV, OGG or FLAC file: an effect, a voice or music.",
      .limit = 65'535,
      .fields = {field<&StoredSound::file>({.name = "file",
                                            .help = "The stored file, named by its hash.",
                                            .access = Access::hidden}),
                 field<&StoredSound::length>({.name = "length",
                                              .help = "It comes from the file.",
                                              .access = Access::fixed}),
                 field<&StoredSound::volume>("volume", "Multiplies the file's.")},
  });
}

KindInfo settings() {
  return kind<Settings>({
      .name = "settings",
      .label = "Settings",
      .plural = "Settings",
      .help = "What holds for the whole game.",
      .limit = 1,
      .fields = {words<&Settings::title>("title", "The game's name."),
                 field<&Settings::language>(
                     "language", "The code of the language that its texts are written in."),
                 choice<&Settings::style>("style", "Plain shading, or cel shading with outlines.",
                                          {"plain", "cel"}),
                 field<&Settings::icon>(
                     {.name = "icon",
                      .help = "An exported game's icon: a PNG, named by its hash.",
                      .access = Access::hidden})},
  });
}

KindInfo chapter() {
  return kind<Chapter>({
      .name = "chapter",
      .label = "Chapter",
      .plural = "Chapters",
      .help = "A part of the campaign. Its missions name it.",
      .limit = 1000,
      .fields = {title<Chapter>(), prose<&Chapter::text>("text", "Its introduction."),
                 position<Chapter>()},
  });
}

KindInfo cutscene() {
  return kind<Cutscene>({
      .name = "cutscene",
      .label = "Cutscene",
      .plural = "Cutscenes",
      .help = "A scene on a set or on a mission's battlefield.",
      .limit = 10'000,
      .fields = {title<Cutscene>(),
                 reference<&Cutscene::set>("set", Kind::model, "The model that it plays in."),
                 reference<&Cutscene::mission>(
                     "mission", Kind::mission,
                     "Without a set, it plays on this mission's battlefield."),
                 field<&Cutscene::length>("length",
                                          "Unset, it lasts until its last key, line or cue ends.",
                                          1, longest_scene)},
  });
}

KindInfo actor() {
  return kind<Actor>({
      .name = "actor",
      .label = "Actor",
      .plural = "Cast",
      .help = "One of a cutscene's cast. Without a model or keys it is only a voice.",
      .owner = Kind::cutscene,
      .limit = 1000,
      .fields = {title<Actor>(), reference<&Actor::model>("model", Kind::model, "What is drawn."),
                 reference<&Actor::portrait>("portrait", Kind::model,
                                             "Shown beside its lines, instead of its model."),
                 field<&Actor::colour>("colour",
                                       "Of its model's team material, and its name in subtitles.")},
  });
}

KindInfo camera_key() {
  return on_timeline<CameraKey>({
      .name = "camera_key",
      .label = "Camera key",
      .plural = "Camera keys",
      .help = "Where the camera is at one moment.",
      .fields = {time<CameraKey>(), field<&CameraKey::eye>("eye", "Where it stands."),
                 height<&CameraKey::eye_height>("eye_height"),
                 field<&CameraKey::target>("target", "What it looks at."),
                 height<&CameraKey::target_height>("target_height"),
                 field<&CameraKey::field_of_view>("field_of_view",
                                                  "In degrees, from top to bottom.", 5, 120),
                 easing<CameraKey>(),
                 field<&CameraKey::cut>("cut", "The view holds the key before, and jumps here.")},
  });
}

KindInfo actor_key() {
  return on_timeline<ActorKey>({
      .name = "actor_key",
      .label = "Actor key",
      .plural = "Actor keys",
      .help = "Where an actor is at one moment, and what it does from then on.",
      .fields = {time<ActorKey>(), reference<&ActorKey::actor>("actor", Kind::actor, "Who."),
                 field<&ActorKey::at>("at", "Where it stands."),
                 height<&ActorKey::height>("height"),
                 field<&ActorKey::facing>("facing", "0 is north and 90 is east."),
                 field<&ActorKey::clip>(
                     "clip",
                     "One of its model's clips. Empty walks, talks or stands as the scene needs."),
                 easing<ActorKey>(), field<&ActorKey::visible>("visible", "It is drawn.")},
  });
}

KindInfo line() {
  return on_timeline<Line>({
      .name = "line",
      .label = "Line",
      .plural = "Lines",
      .help = "Something that is said, and shown as a subtitle.",
      .fields = {time<Line>(),
                 field<&Line::duration>("duration", "Unset, it is long enough to read and to hear.",
                                        1, longest_scene),
                 reference<&Line::speaker>("speaker", Kind::actor,
                                           "Who says it. With none it is a caption."),
                 prose<&Line::text>("text", "What is said."),
                 reference<&Line::voice>("voice", Kind::sound, "A recording of it.")},
  });
}

KindInfo cue() {
  const std::vector<Field> fields{
      choice<&Cue::type>("type", "What it is.",
                         {"sound", "music", "light", "effect", "fade_in", "fade_out"}),
      time<Cue>(),
      field<&Cue::duration>("duration",
                            "For a sound, music or a light, zero is to its own or the scene's end.",
                            0, longest_scene),
      reference<&Cue::sound>("sound", Kind::sound, "An imported sound."),
      field<&Cue::built_in>("built_in", "Without one, the name of a built-in sound or piece."),
      field<&Cue::strength>("strength", "Its volume or brightness."),
      field<&Cue::colour>("colour", "Of a light or a fade."),
      field<&Cue::at>("at", "Where it is."),
      height<&Cue::height>("height"),
      field<&Cue::radius>("radius", "How far it reaches.", 1),
      choice<&Cue::effect>("effect", "What is seen.",
                           {"explosion", "smoke", "fire", "sparks", "dust", "flash", "nuke"})};
  const std::vector<Use> audio{{"type"},  {"time"},     {"duration"},
                               {"sound"}, {"built_in"}, {"strength", "Volume"}};
  const std::vector<Use> fade{
      {"type"}, {"time"}, {"duration", {}, "How long it takes.", sim::seconds(1).raw}, {"colour"}};
  return on_timeline<Cue>({
      .name = "cue",
      .label = "Cue",
      .plural = "Cues",
      .help = "A sound, music, light, effect or fade in a cutscene.",
      .fields = fields,
      .variants = {variant(fields, "Sound", "Sound", "Plays a sound.", audio),
                   variant(fields, "Sound", "Music", "Plays music.", audio),
                   variant(fields, "Picture", "Light", "A lamp.",
                           {{"type"},
                            {"time"},
                            {"duration"},
                            {"at"},
                            {.field = "height", .initial = sim::metres(3).raw},
                            {"radius"},
                            {.field = "colour", .initial = 0xffe6c0},
                            {"strength", "Brightness"}}),
                   variant(fields, "Picture", "Effect", "An explosion, smoke or the like.",
                           {{"type"},
                            {"time"},
                            {"duration", {}, "How long it lasts.", sim::seconds(3).raw},
                            {"effect"},
                            {"at"},
                            {"height"},
                            {"radius"}}),
                   variant(fields, "Picture", "Fade in", "The picture comes out of a colour.",
                           fade),
                   variant(fields, "Picture", "Fade out",
                           "It goes into a colour, until the next fade.", fade)},
  });
}

KindInfo language() {
  return kind<Language>({
      .name = "language",
      .label = "Language",
      .plural = "Languages",
      .help =
          "A language that the game is translated into. Its name is its code, such as de or pt_BR.",
      .limit = 1000,
      .fields = {field<&Language::title>("title", "What it calls itself. Empty shows its code.")},
  });
}

KindInfo translation() {
  return kind<Translation>({
      .name = "translation",
      .label = "Translation",
      .plural = "Translations",
      .help = "One text in one language.",
      .owner = Kind::language,
      .needs_name = false,
      .limit = 1'000'000,
      .fields = {field<&Translation::of>({.name = "of",
                                          .help = "The record whose text it is.",
                                          .access = Access::fixed,
                                          .any_kind = true}),
                 field<&Translation::field>({.name = "field",
                                             .help = "Which of that record's texts.",
                                             .access = Access::fixed}),
                 field<&Translation::source>(
                     {.name = "source",
                      .help = "What it was made from. It is stale once the record says otherwise.",
                      .long_text = true}),
                 field<&Translation::text>(
                     {.name = "text", .help = "What players read.", .long_text = true}),
                 reference<&Translation::voice>("voice", Kind::sound,
                                                "For a line or a message, a recording of it.")},
  });
}

}  // namespace

std::vector<KindInfo> story_kinds() {
  return {sound(),     settings(), chapter(), cutscene(), actor(),      camera_key(),
          actor_key(), line(),     cue(),     language(), translation()};
}

}  // namespace sandtable::formats::describing
