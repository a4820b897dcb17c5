#include "studio/tools/actions.hpp"
#include "studio/tools/graph/graph_editor.hpp"
#include "studio/tools/inspect.hpp"
#include "tests/studio/editing.hpp"

namespace sandtable::studio {
namespace {

using namespace ::testing;
using formats::GraphNode;

class Graph : public EditingTest {
 protected:
  Graph()
      : EditingTest(R"(
{"op":"node","mission":"clash","name":"arrive","type":"enters","at":[100,100],"radius":20,"target_unit":"lead","canvas":[0,0]}
{"op":"node","mission":"clash","name":"say","type":"message","text":"They are here","canvas":[400,0]}
{"op":"node","mission":"clash","name":"both","type":"all_of","canvas":[400,200]})") {
    editor.resize({1400, 900});
  }

  const GraphNode& node(std::string_view name) {
    return *session.content().named<GraphNode>(name, session.opened());
  }
  Vec card(std::string_view name) {
    return editor.lookout().to_window(editor.board().card(node(name).id)->box.centre());
  }
  Vec port(std::string_view name, std::string_view label) {
    for (const Port port : ports_of(node(name))) {
      if (label_of(node(name), port) != label) continue;
      return editor.lookout().to_window(editor.board().card(port.node)->place_of(port));
    }
    throw std::runtime_error("no such port");
  }
  void click(Vec at) { drag(editor, at, at); }

  GraphEditor editor{session};
};

TEST_F(Graph, ALongDragIsOneStepAndEscapeLeavesNone) {
  drag(editor, card("say"), card("say") + Vec{101, 52});
  EXPECT_EQ(node("say").canvas, (formats::Spot{500, 50}));
  const Vec before = card("say");
  drag(editor, before, before + Vec{200, 0}, true);
  EXPECT_EQ(card("say"), before + (Vec{200, 0}));
  EXPECT_TRUE(editor.cancel());
  editor.release({before + Vec{200, 0}});
  EXPECT_EQ(card("say"), before);
  EXPECT_EQ(steps(), 1U);
}

TEST_F(Graph, PortsJoinTheirOwnTypeAndSayWhyNot) {
  std::vector<std::string> refusals;
  const auto listening =
      editor.refused.listen([&](const std::string& why) { refusals.push_back(why); });
  drag(editor, port("arrive", "Is true"), port("say", "Run"));
  drag(editor, port("arrive", "Then"), port("say", "Then"));
  drag(editor, port("arrive", "Is true"), card("say"));
  EXPECT_THAT(refusals, ElementsAre(HasSubstr("takes a pulse"), HasSubstr("both outputs"),
                                    "Message takes no truth"));
  EXPECT_EQ(steps(), 0U);

  drag(editor, port("say", "Run"), card("arrive"));
  drag(editor, port("arrive", "Is true"), card("both"));
  EXPECT_THAT(node("say").links, ElementsAre(formats::NodeLink{node("arrive").id}));
  EXPECT_THAT(node("both").links, ElementsAre(formats::NodeLink{
                                      node("arrive").id, sim::Output::holds, sim::Input::of}));

  click((port("arrive", "Then") + port("say", "Run")) * 0.5);
  ASSERT_EQ(editor.chosen_wire().part, Part::wire);
  editor.remove_chosen_wire();
  EXPECT_THAT(node("say").links, IsEmpty());
}

TEST_F(Graph, ALinkLetGoOnEmptyCanvasOffersOnlyWhatFitsAndEachCanBeAdded) {
  for (const char* label : {"Then", "Is true", "Start"}) {
    drag(editor, port("arrive", label), card("arrive") + Vec{0, 330});
    ASSERT_TRUE(editor.loose_end());
    const std::vector<Addition> offered = additions({}, editor.loose_end()->held);
    EXPECT_THAT(offered, SizeIs(Ge(4U)));
    for (const Addition& addition : offered) {
      editor.show_all();
      drag(editor, port("arrive", label), card("arrive") + Vec{0, 330});
      editor.add(addition);
      ASSERT_EQ(steps(), 1U) << addition.label;
      EXPECT_THAT(editor.board().wires, Not(IsEmpty())) << addition.label;
      session.undo();
    }
    editor.show_all();
  }
  EXPECT_EQ(additions("time").front().label, "Timer");
}

TEST_F(Graph, CopiesOfABoxedPairKeepTheirInnerLink) {
  drag(editor, port("arrive", "Then"), card("say"));
  drag(editor, card("arrive") - Vec{150, 90}, card("say"));
  ASSERT_THAT(session.selection(), SizeIs(2));
  editor.duplicate();
  EXPECT_THAT(node("say_2").links, ElementsAre(formats::NodeLink{node("arrive_2").id}));
  EXPECT_EQ(node("arrive_2").region, node("arrive").region);
  EXPECT_THAT(consequences_of_deleting(session), IsEmpty());
  session.select({node("arrive").id});
  EXPECT_THAT(consequences_of_deleting(session), IsEmpty());
}

TEST_F(Graph, AFrameFoldsItsNodesAndTakesInOneThatIsDropped) {
  drag(editor, port("arrive", "Then"), card("say"));
  drag(editor, port("arrive", "Is true"), card("both"));
  session.select({node("arrive").id, node("say").id});
  editor.frame_selection();
  const auto grip = [&] {
    return editor.lookout().to_window(editor.board().plates.at(0).grip().centre());
  };
  click(grip());
  EXPECT_TRUE(editor.board().card(node("say").id)->folded);
  EXPECT_THAT(editor.board().wires, SizeIs(1));
  click(grip());
  drag(editor, card("both"), (card("arrive") + card("say")) * 0.5);
  EXPECT_EQ(node("both").frame, node("say").frame);
}

TEST_F(Graph, AWireGoesRoundACardInItsWay) {
  drag(editor, card("both"), card("say") + Vec{350, 0});
  drag(editor, port("arrive", "Then"), port("both", "Start"));
  const Box between = editor.board().card(node("say").id)->box;
  for (const Curve& curve : editor.board().wires.at(0).curves) {
    for (int step = 0; step <= 20; ++step) EXPECT_FALSE(between.contains(curve.at(step / 20.0)));
  }
}

TEST_F(Graph, FindBringsANodeIntoView) {
  editor.pan({-5000, 0});
  editor.find("are here");
  editor.select_next_found();
  EXPECT_THAT(session.selection(), ElementsAre(node("say").id));
  EXPECT_TRUE(Box({0, 0, 1400, 900}).contains(card("say")));
}

TEST_F(Graph, ANodeShowsItsOwnFieldsAndLightsWhatItNames) {
  EXPECT_THAT(inspect(session.content(), {node("say").id}),
              AllOf(Contains(Field(&FieldLine::key, "speaker")),
                    Not(Contains(Field(&FieldLine::key, "region")))));
  session.select({node("arrive").id});
  EXPECT_THAT(lit_records(session),
              IsSupersetOf({node("arrive").region, node("arrive").target_unit}));
}

}  // namespace
}  // namespace sandtable::studio
