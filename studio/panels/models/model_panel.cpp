#include <chrono>

#include "project/edits/models.hpp"
#include "project/store/sources.hpp"
#include "studio/panels/kit/dialogs.hpp"
#include "studio/panels/kit/form.hpp"
#include "studio/panels/models/model_stand.hpp"
#include "studio/panels/panels.hpp"
#include "studio/panels/project_files.hpp"
#include "studio/tools/actions.hpp"
#include "studio/tools/speech.hpp"

namespace sandtable::studio {
namespace {

using formats::StoredModel;
using Clock = std::chrono::steady_clock;

template <class Named>
std::vector<std::string> names_of(const std::vector<Named>& list) {
  std::vector<std::string> names;
  names.reserve(list.size());
  for (const Named& entry : list) names.push_back(entry.name);
  return names;
}

// A choice of one of `names`, or of `none` before them.
Choice optional_choice(std::string label, std::string none, std::vector<std::string> names,
                       std::optional<std::size_t> present,
                       std::function<void(std::optional<std::size_t>)> set) {
  none = menu_text(none);
  names.insert(names.begin(), std::move(none));
  return {std::move(label), std::move(names), present ? *present + 1 : 0,
          [set = std::move(set)](std::size_t index) {
            set(index == 0 ? std::nullopt : std::optional(index - 1));
          }};
}

// A model on its stand, beside the form that sets how the game uses it.
class ModelPanel final : public wxPanel {
 public:
  ModelPanel(wxWindow* parent, Studio& studio)
      : wxPanel(parent),
        studio_(studio),
        view_(runtime::View::create(*this)),
        form_(new Canvas(this, "model", [this](Painter& painter) { draw(painter); })),
        subscription_(studio.session.changed.listen([this](const News& news) {
          if (news.selection || news.of_records()) CallAfter([this] { follow_session(); });
        })) {
    view_.window().SetName("model view");
    view_.on_pointer = [this](const runtime::PointerEvent& event) {
      runtime::Camera camera = view_.viewpoint().camera;
      if (stand_ && orbit_.pointer(event, camera, stand_->first_camera(1).distance))
        view_.set_camera(camera);
      return true;
    };
    view_.on_key = [this](const runtime::KeyEvent& event) {
      runtime::Camera camera = view_.viewpoint().camera;
      if (Orbit::key(event.key, camera)) view_.set_camera(camera);
      if (event.key == runtime::Key::home) frame();
      return event.key >= runtime::Key::left && event.key < runtime::Key::f1;
    };
    view_.window().Bind(wxEVT_SIZE, [this](wxSizeEvent& event) {
      event.Skip();
      if (view_.viewpoint().camera == framed_) frame();
    });
    view_.window().Bind(wxEVT_PAINT, [this](wxPaintEvent& event) {
      event.Skip();
      if (behind_) CallAfter([this] { follow_session(); });
      // Waiting for the program to fall idle keeps slow pictures from crowding out all else.
      if (started_) CallAfter([this] { timer_.StartOnce(10); });
    });
    timer_.Bind(wxEVT_TIMER, [this](wxTimerEvent&) { advance_clip(); });
    form_->SetMinSize({310, -1});
    form_->after_input = [this] { show(); };
    auto* sizer = new wxBoxSizer(wxHORIZONTAL);
    sizer->Add(&view_.window(), wxSizerFlags(1).Expand());
    sizer->Add(form_, wxSizerFlags().Expand());
    SetSizer(sizer);
  }

 private:
  [[nodiscard]] const Content& content() const { return studio_.session.content(); }
  [[nodiscard]] const StoredModel* stored() const { return content().find<StoredModel>(id_); }

  // The selected unit type if it has this model, or else the first that has.
  [[nodiscard]] const formats::UnitType* user() const {
    const auto* selected = formats::as<formats::UnitType>(studio_.session.only_selected());
    if (selected != nullptr && selected->model == id_) return selected;
    const auto types = content().all<formats::UnitType>();
    const auto found = std::ranges::find(types, id_, &formats::UnitType::model);
    return found != types.end() ? *found : nullptr;
  }

  void follow_session() {
    const RecordId was = stand_ ? id_ : RecordId::none;
    const Record* selected = studio_.session.only_selected();
    if (selected != nullptr && selected->kind == Kind::model) wanted_ = selected->id;
    if (const auto* type = formats::as<formats::UnitType>(selected);
        type && content().find(type->model))
      wanted_ = type->model;
    // Reading a model takes a moment, which a hidden panel must not cost.
    behind_ = !IsShownOnScreen();
    if (behind_) return;
    const auto models = content().listed(Kind::model);
    id_ = content().find(wanted_) ? wanted_ : models.empty() ? RecordId::none : models.front()->id;
    const formats::UnitType* type = user();
    const std::pair<std::uint64_t, std::uint64_t> state(stored() ? formats::hash_of(*stored()) : 0,
                                                        type ? formats::hash_of(*type) : 0);
    if (std::exchange(state_, state) != state || id_ != was) set_up_stand(id_ != was);
    form_->Refresh();
  }

  void set_up_stand(bool another) {
    const formats::LinkedRules& rules = studio_.workbench.diorama().rules();
    const auto index = rules.model_index(id_);
    const float size_before = stand_ ? glm::length(stand_->size(stand_->scale())) : 0;
    const sim::Length square_before = stand_ ? stand_->square() : sim::Length{};
    stand_.reset();
    fault_ = "Its file is missing from the project.";
    if (index) {
      std::optional<runtime::Build> build;
      if (const formats::UnitType* type = user())
        build = {.radius = static_cast<float>(to_metres(type->radius)),
                 .structure = type->structure,
                 .soldiers = rules.rules.types[*rules.type_index(type->id)].soldiers};
      Result<ModelStand> made = ModelStand::of(rules.looks.models[*index], build);
      if (made)
        stand_ = *std::move(made);
      else
        fault_ = made.error().message;
    }
    if (another || !stand_ || showing_.clip >= stand_->model().clips.size())
      choose_clip(std::nullopt);
    if (stand_) {
      const bool in_colours =
          user() != nullptr || std::ranges::count(stand_->roles().team_materials, true) > 0;
      if (another)
        showing_ = {.team = in_colours ? std::optional<sim::TeamIndex>(0) : std::nullopt,
                    .wireframe = showing_.wireframe,
                    .axes = showing_.axes,
                    .soldier = showing_.soldier};
      showing_.level = std::min(showing_.level, stand_->triangles_by_level().size() - 1);
      const float growth =
          glm::length(stand_->size(stand_->scale())) / std::max(size_before, 1e-6F);
      if (another || growth > 1.3F || growth < 0.6F || stand_->square() != square_before) frame();
    }
    show();
  }

  void frame() {
    const wxSize size = view_.window().GetSize();
    if (stand_)
      view_.set_camera(framed_ = stand_->first_camera(static_cast<float>(std::max(size.x, 1)) /
                                                      static_cast<float>(std::max(size.y, 1))));
  }

  void show() {
    view_.scene() = stand_ ? stand_->scene(showing_) : runtime::Scene{};
    view_.redraw();
  }

  void choose_clip(std::optional<std::size_t> clip) {
    showing_.clip = clip;
    showing_.seconds = 0;
    started_ = clip ? std::optional(Clock::now()) : std::nullopt;
  }

  // Each picture asks for the next, so a clip that is out of sight costs nothing.
  void advance_clip() {
    if (!started_) return;
    const double length = std::max(stand_->model().clips[*showing_.clip].seconds, 0.001F);
    showing_.seconds =
        std::fmod(std::chrono::duration<double>(Clock::now() - *started_).count(), length);
    show();
    form_->Refresh();
  }

  void store(std::string_view what, const std::function<void(StoredModel&)>& change) {
    showing_.trial_scale.reset();
    showing_.trial_turn.reset();
    if (stored() == nullptr) return;
    StoredModel model = *stored();
    change(model);
    studio_.session.apply(updating(fmt::format("Set the {} of {}", what, model.name), model));
    follow_session();
  }

  void import_from(const std::filesystem::path& file) {
    const RecordId id = id_;
    if (apply_slowly(studio_, "Re-import " + stored()->name, [id, file](Content& content) {
          return project::reimport_model(content, id, file).map([] { return RecordId::none; });
        })) {
      studio_.session.check(project::remember_source(studio_.session.project(), id, file));
      studio_.notify("Re-imported " + file.filename().string());
    }
  }

  void draw(Painter& painter) {
    Form form(painter);
    if (stored() == nullptr) {
      form.note(
          "This project has no models yet. Import a glTF or GLB file, or drop one on this window.");
      return form.buttons({button_for(studio_.commands["file.import"], "Import a model")},
                          Relief::primary);
    }
    Choice models = record_choice("Model", content(), Kind::model, wanted_);
    const auto listed = content().listed(Kind::model);
    models.present =
        static_cast<std::size_t>(std::ranges::find(listed, id_, &Record::id) - listed.begin());
    models.choose = [this, take = models.choose](std::size_t index) {
      take(index);
      studio_.session.select({wanted_});
      CallAfter([this] { follow_session(); });
    };
    form.choice(models);
    if (stand_) {
      draw_size(form);
      draw_preview(form);
      draw_roles(form);
    } else {
      form.note(fault_, painter.colours.error);
    }
    draw_source(form);
  }

  void draw_size(Form& form) {
    const float scale = showing_.trial_scale.value_or(stand_->scale());
    const glm::vec3 size = stand_->size(scale);
    const formats::UnitType* type = user();
    form.fact("Triangles", std::to_string(stand_->model().triangles));
    form.fact("Size", fmt::format("{:.4g} × {:.4g} × {:.4g} m", std::round(size.x * 100) / 100,
                                  std::round(size.y * 100) / 100, std::round(size.z * 100) / 100));
    form.fact("Floor squares", fmt::format("{} m", to_metres(stand_->square())));
    form.heading("In the game");
    const auto set_scale = [this](std::optional<double> factor) {
      store("scale", [factor](StoredModel& model) {
        model.scale.reset();
        if (factor)
          model.scale = {static_cast<std::int32_t>(
              std::max(std::round(*factor * formats::life_size.raw), 1.0))};
      });
    };
    form.number("Scale", scale, {0.01, 100, "×", 3, true, 0.00001, 10'000},
                [this, set_scale](double value, bool final) {
                  showing_.trial_scale = static_cast<float>(value);
                  if (final) set_scale(value);
                });
    form.flag(type != nullptr ? "Fit to the radius of " + type->name : "Keep the file's own size",
              !stored()->scale, [set_scale, scale](bool automatic) {
                set_scale(automatic ? std::nullopt : std::optional<double>(scale));
              });
    const auto set_turn = [this](double degrees) {
      store("facing", [degrees](StoredModel& model) { model.turn = from_degrees(degrees); });
    };
    const double turn =
        std::round(to_degrees(showing_.trial_turn.value_or(stored()->turn)) * 10) / 10;
    form.number("Turn", turn, {0, 360, "°", 0, false, -360},
                [this, set_turn](double value, bool final) {
                  showing_.trial_turn = from_degrees(value);
                  if (final) set_turn(value);
                });
    form.buttons(
        {{"Quarter turn", "Quarter turn", "turn", "Turn it until its nose follows the blue arrow",
          [=] { set_turn(turn + 90); }},
         {"Make a unit type", "Make a unit type", "unit", "Add a unit type that has this model",
          [this] {
            studio_.session.select({id_});
            studio_.commands.run("rule.unit_type");
          },
          studio_.commands["rule.unit_type"].available()}});
  }

  void draw_preview(Form& form) {
    const formats::Model& model = stand_->model();
    form.heading("Preview");
    const auto toggle = [](const char* label, bool& value) {
      return Button{label, label, {}, {}, [&value] { value = !value; }, true, value};
    };
    form.buttons({toggle("Axes", showing_.axes), toggle("Soldier", showing_.soldier),
                  toggle("Wireframe", showing_.wireframe)});
    form.choice(optional_choice("Team colour", "None", {"Team 0", "Team 1", "Team 2", "Team 3"},
                                showing_.team, [this](std::optional<std::size_t> team) {
                                  showing_.team =
                                      team ? std::optional(static_cast<sim::TeamIndex>(*team))
                                           : std::nullopt;
                                }));
    std::vector<std::string> levels;
    for (const std::size_t triangles : stand_->triangles_by_level()) {
      levels.push_back(fmt::format("{}: {} triangles",
                                   levels.empty() ? "Full" : fmt::format("Level {}", levels.size()),
                                   triangles));
    }
    form.choice(
        {"Detail", levels, showing_.level, [this](std::size_t level) { showing_.level = level; }});
    if (stand_->roles().turret) form.number("Aim turret", showing_.turret, {-180, 180, "°"});
    if (model.clips.empty()) return;
    form.choice(optional_choice("Clip", "None", names_of(model.clips), showing_.clip,
                                [this](std::optional<std::size_t> clip) { choose_clip(clip); }));
    if (!showing_.clip) return;
    form.number("Time", std::round(showing_.seconds * 100) / 100,
                {0, model.clips[*showing_.clip].seconds, "s", 2}, [this](double seconds, bool) {
                  showing_.seconds = seconds;
                  started_.reset();
                });
    form.buttons(
        {{"Play clip", started_ ? "Pause" : "Play", started_ ? "pause" : "play", {}, [this] {
            const auto played = std::chrono::duration_cast<Clock::duration>(
                std::chrono::duration<double>(showing_.seconds));
            started_ = started_ ? std::nullopt : std::optional(Clock::now() - played);
          }}});
  }

  void draw_roles(Form& form) {
    const formats::Model& model = stand_->model();
    const formats::Roles& roles = stand_->roles();
    form.heading("Parts");
    const auto role = [&](const std::string& label, std::string_view what,
                          std::string StoredModel::* field, const std::vector<std::string>& names,
                          std::optional<std::size_t> found) {
      const std::string& chosen = stored()->*field;
      const std::string by_name =
          !chosen.empty() ? "By name"
                          : "By name: " + (found < names.size() && found ? names[*found] : "none");
      Choice choice = optional_choice(
          label, by_name, names, chosen.empty() ? std::nullopt : found,
          [=, this](std::optional<std::size_t> index) {
            store(what, [&](StoredModel& changed) { changed.*field = index ? names[*index] : ""; });
          });
      if (!chosen.empty() && !found)
        choice.options[0] = fmt::format("By name ({} is gone)", chosen);
      form.choice(choice);
    };
    const std::vector<std::string> nodes = names_of(model.nodes), clips = names_of(model.clips);
    std::vector<std::string> materials = names_of(model.materials);
    std::erase(materials, "");
    const auto team = std::ranges::find(roles.team_materials, true);
    role("Turret", "turret", &StoredModel::turret_node, nodes, roles.turret);
    role("Barrel", "barrel", &StoredModel::barrel_node, nodes, roles.barrel);
    role("Muzzle", "muzzle", &StoredModel::muzzle_node, nodes, roles.muzzle);
    role("Team material", "team material", &StoredModel::team_material, materials,
         team == roles.team_materials.end()
             ? std::nullopt
             : std::optional<std::size_t>(team - roles.team_materials.begin()));
    if (clips.empty()) return;
    role("Idle clip", "idle clip", &StoredModel::idle_clip, clips, roles.idle);
    role("Move clip", "move clip", &StoredModel::move_clip, clips, roles.move);
  }

  void draw_source(Form& form) {
    const auto source = project::source_of(studio_.session.project(), id_);
    form.heading("Source");
    if (source) form.fact("File", source->filename().string());
    form.buttons(
        {{"Re-import", "Re-import", "import",
          "Read the file again. This also happens whenever it changes.",
          [this, source] { import_from(*source); }, source.has_value()},
         {"Replace", "Replace…", "open", "Take another file, and keep these settings", [this] {
            const auto file = choose_file_to_open(studio_.window, "Replace the model",
                                                  {{"glTF models", {".glb", ".gltf"}}});
            if (file && stored() != nullptr) import_from(*file);
          }}});
  }

  Studio& studio_;
  runtime::View& view_;
  Canvas* form_;
  RecordId wanted_{}, id_{};
  std::pair<std::uint64_t, std::uint64_t> state_;  // hashes of the model and its user on the stand
  bool behind_ = true;                             // the session changed while this was hidden
  std::optional<ModelStand> stand_;
  std::string fault_;  // why there is no stand
  Showing showing_;
  Orbit orbit_;
  runtime::Camera framed_;
  std::optional<Clock::time_point> started_;  // of the clip that is playing
  wxTimer timer_;
  Subscription subscription_;
};

}  // namespace

wxWindow* make_model_panel(wxWindow* parent, Studio& studio) {
  return new ModelPanel(parent, studio);
}

}  // namespace sandtable::studio
