#pragma once

#include "studio/tools/timeline/timeline_editor.hpp"
#include "studio/tools/workbench.hpp"

namespace sandtable::studio {

// Shows the timeline's cutscene in the 3D view, and takes keys and places from there.
class Projector {
 public:
  Projector(Session& session, Workbench& workbench, TimelineEditor& timeline);

  // While it is on and there is a cutscene, it has the view.
  void switch_on(bool on);
  [[nodiscard]] bool showing() const { return stage_ != nullptr; }

  // Otherwise the view is free, and shows the camera's path.
  [[nodiscard]] bool through_camera() const { return through_camera_; }
  void look_through_camera(bool through);
  // Keys what the view shows at the playhead.
  void key_camera();
  // The place that the view looks at.
  [[nodiscard]] sim::Point middle() const;

 private:
  void update();
  void link();
  bool on_pointer(const runtime::PointerEvent& event);
  [[nodiscard]] const sim::Terrain* ground() const;

  Session& session_;
  Workbench& workbench_;
  TimelineEditor& timeline_;
  bool on_ = false, through_camera_ = true;
  Content linked_;  // what the stage and the screenplay were made from
  RecordId cutscene_{};
  formats::LinkedRules rules_;
  std::shared_ptr<const formats::Stage> stage_;
  runtime::Screening shown_;
  std::optional<Edit> placing_;
  Subscription subscription_;
};

}  // namespace sandtable::studio
