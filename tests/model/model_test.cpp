#include <gmock/gmock.h>

#include <algorithm>
#include <cstring>
#include <glm/geometric.hpp>

#include "formats/base/files.hpp"
#include "formats/model/glb.hpp"
#include "formats/model/import.hpp"
#include "formats/model/pose.hpp"
#include "formats/model/roles.hpp"
#include "project/art/art.hpp"
#include "sim/math/random.hpp"
#include "tests/support/folders.hpp"

namespace sandtable::formats {
namespace {

namespace fs = std::filesystem;
using testing::AllOf;
using testing::HasSubstr;

MATCHER_P(IsNear, wanted, "") {
  *result_listener << arg.x << ", " << arg.y << ", " << arg.z;
  return glm::distance(arg, wanted) < 1e-3F;
}

// One triangle in the xy plane, with accessors for skins, morphs and clips beside it:
//   0 positions   1 times 0 and 1   2 no turn, then a quarter turn about y   3 weights 0 and 1
//   4 a morph that lifts the last vertex, as sparse data   5 joints   6 their weights
struct Gltf {
  std::string nodes = R"([{"mesh":0}])";
  std::string primitive = R"("attributes":{"POSITION":0})";
  std::string rest;
  std::string uri = "data%20file.bin";

  [[nodiscard]] std::string json() const {
    return R"({"asset":{"version":"2.0"},"nodes":)" + nodes + R"(,"meshes":[{"primitives":[{)" +
           primitive + "}]}]," + rest + R"("buffers":[{"byteLength":160,"uri":")" + uri + R"("}],
      "bufferViews":[{"buffer":0,"byteLength":160}],
      "accessors":[
        {"bufferView":0,"componentType":5126,"count":3,"type":"VEC3"},
        {"bufferView":0,"byteOffset":36,"componentType":5126,"count":2,"type":"SCALAR"},
        {"bufferView":0,"byteOffset":44,"componentType":5126,"count":2,"type":"VEC4"},
        {"bufferView":0,"byteOffset":36,"componentType":5126,"count":2,"type":"SCALAR"},
        {"componentType":5126,"count":3,"type":"VEC3","sparse":{"count":1,
          "indices":{"bufferView":0,"byteOffset":156,"componentType":5125},
          "values":{"bufferView":0,"byteOffset":76}}},
        {"componentType":5121,"count":3,"type":"VEC4"},
        {"bufferView":0,"byteOffset":88,"componentType":5126,"count":3,"type":"VEC4"}]})";
  }
};

std::string clip_of(int output, int node, std::string_view path) {
  return fmt::format(R"("animations":[{{"name":"Rig|Walk","samplers":[{{"input":1,"output":{}}}],
      "channels":[{{"sampler":0,"target":{{"node":{},"path":"{}"}}}}]}}],)",
                     output, node, path);
}

class Models : public testing::Test {
 protected:
  Models() {
    constexpr float half = 0.70710678F;
    const std::array<float, 39> numbers{0,    0, 0,    1, 0, 0, 0, 1, 0, 0, 1, 0, 0, 0, 1, 0,
                                        half, 0, half, 0, 2, 0, 1, 0, 0, 0, 1, 0, 0, 0, 1};
    Bytes data(160);
    std::memcpy(data.data(), numbers.data(), sizeof numbers);
    data[156] = 2;
    fs::create_directory(folder);
    EXPECT_TRUE(write_file(folder / "data file.bin", data));
  }

  Result<Bytes> import(ByteView content) {
    EXPECT_TRUE(write_file(folder / "thing.gltf", content));
    return import_model(folder / "thing.gltf");
  }
  Model load(const Gltf& gltf) {
    const Result<Bytes> glb = import(as_bytes(gltf.json()));
    EXPECT_TRUE(glb) << glb.error().message;
    return load_model(glb.value()).value();
  }
  std::string refusal(std::string_view content) {
    const Result<Bytes> glb = import(as_bytes(content));
    return glb ? "it was accepted" : glb.error().message;
  }

  tests::TempFolder temp;
  fs::path folder = temp / "Μονάδα ❤";
};

TEST_F(Models, NodesPlaceTheirChildren) {
  const Model model = load({.nodes = R"([{"mesh":0,"scale":[2,2,2]},
      {"children":[0],"translation":[5,0,0],"rotation":[0,0.70710678,0,0.70710678]}])"});
  EXPECT_EQ(model.triangles, 1);
  EXPECT_THAT(Pose(model).vertices().positions[1], IsNear(glm::vec3(5, 0, -2)));
}

TEST_F(Models, AClipTurnsAJointAndItsSkin) {
  const Model model =
      load({.nodes = R"([{"mesh":0,"skin":0},{"name":"bone"}])",
            .primitive = R"("attributes":{"POSITION":0,"JOINTS_0":5,"WEIGHTS_0":6})",
            .rest = R"("skins":[{"joints":[1]}],)" + clip_of(2, 1, "rotation")});
  EXPECT_THAT(Pose(model, model.clips.data(), 0.5F).vertices().positions[1],
              IsNear(glm::vec3(0.7071F, 0, -0.7071F)));
  EXPECT_EQ(find_roles(model, {}).move, 0);
}

TEST_F(Models, AClipBlendsASparseMorph) {
  const Model model =
      load({.primitive = R"("attributes":{"POSITION":0},"targets":[{"POSITION":4}])",
            .rest = clip_of(3, 0, "weights")});
  const std::vector<glm::vec3> halfway = Pose(model, model.clips.data(), 0.5F).vertices().positions;
  EXPECT_THAT(halfway[1], IsNear(glm::vec3(1, 0, 0)));
  EXPECT_THAT(halfway[2], IsNear(glm::vec3(0, 2, 0)));
}

TEST_F(Models, RolesAreFoundByWordUnlessNamed) {
  const Model model =
      load({.nodes = R"([{"name":"Shogun","mesh":0},{"name":"Tank_Turret"},{"name":"mainGun"}])"});
  EXPECT_EQ(find_roles(model, {}).turret, 1);
  EXPECT_EQ(find_roles(model, {}).barrel, 2);
  EXPECT_EQ(find_roles(model, {.turret_node = "Shogun"}).turret, 0);
}

TEST_F(Models, AFileSavedOnWindowsReadsTheSame) {
  std::string saved = "\xEF\xBB\xBF";
  for (const char letter : Gltf().json()) saved += letter == '\n' ? "\r\n" : std::string(1, letter);
  EXPECT_EQ(import(as_bytes(saved)).value(), import(as_bytes(Gltf().json())).value());
}

TEST_F(Models, RefusalsNameTheFileAndTheCause) {
  const std::string json = Gltf().json();
  const Bytes glb = import(as_bytes(json)).value();
  const Bytes png = encode_png({1, 1, Bytes(4)});
  const std::vector<std::pair<std::string, const char*>> cases{
      {"", "empty"},
      {json.substr(0, 90), "truncated"},
      {std::string(as_text(glb).substr(0, glb.size() - 9)), "truncated"},
      {std::string(as_text(glb).substr(0, 7)), "truncated"},
      {std::string(as_text(png)), "not a glTF model"},
      {R"({"op":"add"})", "not a glTF model"},
      {R"({"asset":{"version":"1.0"}})", "glTF 1.0"},
      {std::string(200, '['), "nested"},
      {Gltf{.uri = "lost.bin"}.json(), "\"lost.bin\", which is missing"},
      {Gltf{.uri = "../next_door.bin"}.json(), "outside"},
      {Gltf{.nodes = R"([{"mesh":0,"children":[1]},{"children":[0]}])"}.json(), "loop"},
      {Gltf{.nodes = "[{}]"}.json(), "no triangles"},
      {Gltf{.primitive = R"("attributes":{"POSITION":70})"}.json(), "accessor 70"},
      {Gltf{.rest = R"("extensionsRequired":["KHR_texture_basisu"],)"}.json(),
       "KHR_texture_basisu"}};
  for (const auto& [content, cause] : cases) {
    EXPECT_THAT(refusal(content), AllOf(HasSubstr("thing.gltf"), HasSubstr(cause)));
  }
}

TEST(DamagedModels, AreRefusedOrCanBePosed) {
  const Bytes whole = project::generate_art("infantry").value();
  const std::size_t json_size = split_glb(whole)->json.size();
  int refused = 0;
  for (std::uint64_t seed = 0; seed < 400; ++seed) {
    Bytes glb = whole;
    // Other digits keep the JSON well formed, so the damage reaches the reader.
    std::size_t at = 20 + sim::random_bits(seed) % json_size;
    while (at < 19 + json_size && std::isdigit(glb[at]) == 0) ++at;
    glb[at] = static_cast<std::uint8_t>('0' + sim::random_bits(seed, 1) % 10);
    const Result<Model> model = load_model(glb);
    refused += model ? 0 : 1;
    if (!model) continue;
    const std::size_t count = vertex_owners(*model).size();
    for (const Clip& clip : model->clips)
      EXPECT_EQ(Pose(*model, &clip, 0.3F).vertices().positions.size(), count);
  }
  EXPECT_GT(refused, 20);
}

TEST(Images, SurvivePngAndNameTheirFaults) {
  const Image image{2, 1, {1, 2, 3, 4, 250, 251, 252, 253}};
  const Bytes png = encode_png(image);
  EXPECT_EQ(decode_image(png).value().rgba, image.rgba);
  EXPECT_FALSE(decode_image(ByteView(png).first(40)));
  EXPECT_THAT(decode_image(as_bytes("words")).error().message, HasSubstr("PNG"));
}

TEST(Art, StandsOnTheGroundAndIsLight) {
  for (const std::string_view name : project::art_names()) {
    SCOPED_TRACE(name);
    const Bytes glb = project::generate_art(name).value();
    EXPECT_EQ(glb, project::generate_art(name));
    const Model model = load_model(glb).value();
    EXPECT_LT(model.triangles, 2500);
    const float lowest =
        std::ranges::min(Pose(model).vertices().positions, {}, [](glm::vec3 at) { return at.y; }).y;
    EXPECT_NEAR(lowest, -0.4F, 0.5F);
  }
  EXPECT_FALSE(project::generate_art("unicorn"));
}

TEST(Art, GunsKeepTheContractWithTheGame) {
  for (const char* name : {"tank", "artillery", "union_anti_air", "gun_emplacement"}) {
    SCOPED_TRACE(name);
    const Bytes glb = project::generate_art(name).value();
    const Model model = load_model(glb).value();
    const Roles roles = find_roles(model, {});
    ASSERT_TRUE(roles.turret && roles.barrel && roles.muzzle);
    EXPECT_TRUE(subtree(model, roles.turret)[*roles.muzzle]);
    EXPECT_GT(Pose(model).placement(*roles.muzzle)[3].z, 2);
    EXPECT_EQ(std::ranges::count(roles.team_materials, true), 1);
    EXPECT_EQ(summarise_model(glb)->suggested_turn, 0);
  }
}

TEST(Art, NoTwoModelsHaveTheSameShape) {
  std::map<std::vector<float>, std::string_view> shapes;
  for (const std::string_view name : project::art_names()) {
    const Model model = load_model(project::generate_art(name).value()).value();
    std::vector<float> shape;
    for (const glm::vec3 point : Pose(model).vertices().positions)
      shape.insert(shape.end(), {point.x, point.y, point.z});
    EXPECT_EQ(shapes.try_emplace(shape, name).first->second, name);
    EXPECT_EQ(summarise_model(*project::generate_art(name))->suggested_turn, 0) << name;
  }
}

TEST(Art, SetsHaveLampsAndWorksHaveVentsAndSoldiersStrike) {
  const auto roles_of = [](std::string_view name) {
    return find_roles(load_model(project::generate_art(name).value()).value(), {});
  };
  EXPECT_EQ(roles_of("briefing_room").lamps.size(), 2);
  EXPECT_EQ(roles_of("factory").vents.size(), 2);
  EXPECT_TRUE(roles_of("swordsman").attack && roles_of("swordsman").move);
  EXPECT_TRUE(roles_of("host").head && roles_of("host").idle && roles_of("host").move);
}

class PublicModels : public testing::Test {
 protected:
  void SetUp() override {
    if (!tests::public_data()) GTEST_SKIP() << "SANDTABLE_TEST_DATA is not set";
  }
  static Model load(const fs::path& name) {
    const Result<Bytes> glb = import_model(*tests::public_data() / "gltf" / name);
    EXPECT_TRUE(glb) << glb.error().message;
    return load_model(glb.value()).value();
  }
};

TEST_F(PublicModels, AllImport) {
  int count = 0;
  for (const auto& entry : fs::recursive_directory_iterator(*tests::public_data() / "gltf")) {
    if (entry.path().extension() != ".glb" && entry.path().extension() != ".gltf") continue;
    EXPECT_GT(load(entry.path()).triangles, 0) << entry.path();
    ++count;
  }
  EXPECT_GT(count, 25);
}

TEST_F(PublicModels, CompressedBoxesAreUnitCubes) {
  for (const char* name :
       {"khronos/BoxDraco/Box_Draco.glb", "khronos/BoxMeshopt/BoxTextured_meshopt.glb"}) {
    const Model model = load(name);
    EXPECT_EQ(model.triangles, 12);
    for (const glm::vec3 corner : Pose(model).vertices().positions)
      EXPECT_THAT(glm::abs(corner), IsNear(glm::vec3(0.5F))) << name;
  }
}

TEST_F(PublicModels, EachArrowPointsAtItsTarget) {
  const Model model = load("khronos/OrientationTest/OrientationTest.glb");
  const std::vector<glm::vec3> positions = Pose(model).vertices().positions;
  const std::vector<std::size_t> owners = vertex_owners(model);
  const auto points_of = [&](const std::string& name) {
    std::vector<glm::vec3> points;
    for (std::size_t at = 0; at < owners.size(); ++at) {
      if (model.nodes[owners[at]].name == name) points.push_back(positions[at]);
    }
    return points;
  };
  for (const std::string side : {"X1", "X2", "Y1", "Y2", "Z1", "Z2"}) {
    const std::vector<glm::vec3> arrow = points_of("Arrow" + side),
                                 target = points_of("Target" + side);
    ASSERT_FALSE(arrow.empty() || target.empty()) << side;
    // Both lie on a face of the cube, so they are compared within it.
    const auto way_of = [&](const std::vector<glm::vec3>& points) {
      glm::vec3 sum(0);
      for (const glm::vec3 point : points) sum += point;
      sum[side[0] - 'X'] = 0;
      return glm::normalize(sum);
    };
    EXPECT_GT(glm::dot(way_of(arrow), way_of(target)), 0.99F) << side;
  }
}

}  // namespace
}  // namespace sandtable::formats
