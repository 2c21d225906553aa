// Files as people save and type them: the same result as a clean file, or a message with the right spelling.
#include <fmt/format.h>

#include <clocale>
#include <filesystem>
#include <locale>

#include "app/edit/document.h"
#include "app/scene/writer.h"
#include "tests/assets/reading.h"
#include "tests/support/workspace.h"

namespace mote::test {
namespace {

using testing::HasSubstr;

constexpr const char* kScene = R"([[emitter]]
name = "искры ✨"
shape = { type = "mesh", file = "模型/形.obj" }
count = 1000
speed = [2.0, 4.5]
size = 0.0123456789

[[force]]
type = "vector_field"
file = "模型/حقل.fga"

[[collider]]
type = "mesh"
file = "模型/形.ply"
resolution = 8
)";
constexpr const char* kObj = "v 0 0 0\nv 2.0 0 0\nv 0 1.5 0.25\nf 1 2 3\n";
constexpr const char* kPly =
    "ply\nformat ascii 1.0\nelement vertex 3\nproperty float x\nproperty float y\nproperty float z\n"
    "element face 1\nproperty list uchar int vertex_indices\nend_header\n-9 0.5 -9\n9 0.5 -9\n0 0.75 9\n3 0 "
    "1 2\n";
constexpr const char* kField = "1, 1, 1,\n-9, -9, -9,\n9, 9, 9,\n2.0, -0.5, 0.25,\n";

// All that comes of the files, once they are saved in some style.
struct Results {
  std::string particles;
  std::string printed;
  std::string edited_and_saved;
};

using Style = std::string (*)(const std::string&);

Results results_of(Style style) {
  const Workspace folder;
  std::filesystem::create_directories(folder.path("σκηνή/模型"));
  folder.write("σκηνή/模型/形.obj", style(kObj));
  folder.write("σκηνή/模型/形.ply", style(kPly));
  folder.write("σκηνή/模型/حقل.fga", style(kField));
  const std::string file = folder.write("σκηνή/場面.toml", style(kScene));

  app::Document document(app::SceneSource({.name = file, .settings = {}}), {});
  document.draft().world.emitters.at(0).speed.high = 1234.5F;
  document.save(file);

  const Outcome exported = folder.mote({"export", file, "--backend", "cpu", "--set",
                                        "emitter.искры ✨.spread=12.5", "--frames", "30-30", "-o", "o.ply"});
  EXPECT_EQ(exported.status, 0) << exported.err;
  return {read_file(folder.path("o.ply")), folder.mote({"check", "--print", "--backend", "cpu", file}).out,
          read_file(file)};
}

std::string clean(const std::string& text) { return text; }

void expect_as(const Results& usual, Style style) {
  ASSERT_GT(usual.particles.size(), 1000);
  ASSERT_THAT(usual.printed, HasSubstr("speed = [2, 1234.5]"));
  const Results results = results_of(style);
  EXPECT_TRUE(results.particles == usual.particles);
  EXPECT_EQ(results.printed, usual.printed);
  EXPECT_EQ(results.edited_and_saved, style(replace_all(kScene, "4.5", "1234.5")));
}

TEST(SavedFiles, TheStyleChangesNothingAndOutlivesAnEdit) {
  const Results usual = results_of(clean);
  expect_as(usual, as_on_windows);
  expect_as(usual, [](const std::string& text) {
    return replace_all(replace_all(replace_all(text, " = ", "\t=\t"), " 0", "\t0"), "\n", "\t\n\t");
  });
  expect_as(usual, [](const std::string& text) { return replace_all(text, "2.0", "2"); });
  expect_as(usual, [](const std::string& text) {
    return replace_all(replace_all(text, "= 1000", "= 1000.0"), "3 0 1 2", "3.0 0.0 1.0 2e0");
  });
}

// Puts this process and its children in a locale that it compiles itself, since few machines have it.
class InGermany : public testing::Test {
 protected:
  void enter() {
    const std::string command = fmt::format("localedef -i de_DE -f UTF-8 '{}'", locales_.path("de_DE.UTF-8"));
    ASSERT_EQ(std::system(command.c_str()), 0);  // NOLINT(bugprone-command-processor)
    setenv("LOCPATH", locales_.path("").c_str(), 1);
    setenv("LC_ALL", "de_DE.UTF-8", 1);
    std::locale::global(std::locale(""));  // as a program that has Mote as a library may do
    ASSERT_STREQ(std::localeconv()->decimal_point, ",");
    ASSERT_EQ(fmt::format("{:L}", 1234.5), "1.234,5");
  }

  void TearDown() override {
    std::locale::global(std::locale::classic());
    unsetenv("LC_ALL");
    unsetenv("LOCPATH");
  }

 private:
  Workspace locales_;
};

TEST_F(InGermany, DecimalCommasInTheLocaleChangeNothing) {
  if (!std::filesystem::exists("/usr/share/i18n/locales/de_DE"))
    GTEST_SKIP() << "needs the package `locales`";
  const Results usual = results_of(clean);
  ASSERT_NO_FATAL_FAILURE(enter());
  expect_as(usual, clean);
}

std::string refusal(const std::string& line, std::vector<std::string> settings = {}) {
  return refusal_of([&] {
    (void)app::SceneSource({.name = "s.toml", .settings = std::move(settings)}, "[[emitter]]\n" + line)
        .load();
  });
}

using Cases = std::initializer_list<std::pair<const char*, const char*>>;

TEST(NearMisses, InASceneGetTheCauseAndTheRightSpelling) {
  for (const auto& [line, message] :
       Cases{{"Rate = 5", "s.toml:2: emitter[0].Rate: unknown key; did you mean `rate`?"},
             {"colour = '#ff0000'", "did you mean `color`?"},
             {"[[force]]\nType = 'drag'", "s.toml:3: force[0].Type: unknown key; did you mean `type`?"},
             {"[force]", "[[force]], with double brackets"},
             {"seed = 2", "it belongs at the top, before the first header"},
             {"shape = 'Sphere'", R"({ type = "sphere" })"},
             {R"(rate = "5")", "it takes no quotes; write `5`"},
             {R"(spread = "1,5")", "decimals follow a point; write `1.5`"},
             {"spread = 1,5",
              "s.toml:2:11: a number has no commas, and its decimals follow a point; write `spread = 1.5`"},
             {"spread = 0,125 # a\r\n", "write `spread = 0.125 # a`"},
             {"shape = { type = 'disc', radius = 0,5 }", "radius = 0.5 }`"},
             {"count = 1,000,000", "write `count = 1000000`"},
             {"speed = [1,5, 2,5]", "a list of 4; decimals follow a point"},
             {"name = “jet”", R"(quotes must be straight; write `name = "jet"`)"},
             {"palette = [\n  ‘#ff0000’,\n]", R"(write `"#ff0000",`)"},
             {"start = −1", "write `start = -1`"},
             {"rate\u00a0= 5", "no-break space"},
             {"position = (0, 1, 0)", "write `position = [0, 1, 0]`"},
             {"size = .5", "write `size = 0.5`"},
             {"size = 5.", "write `size = 5.0`"},
             {"size = 0.5f", "no suffix; write `size = 0.5`"},
             {"contacts = True", "write `contacts = true`"},
             {"rate: 5", "write `rate = 5`"},
             {"rate = 5;", "write `rate = 5`"},
             {"rate = 5 // many", "write `rate = 5 # many`"},
             {"color = #ff0000", R"(write `color = "#ff0000"`)"},
             {"shape = { type = disc, radius = 1 }", R"(type = "disc", radius = 1)"},
             {R"(texture = "C:\Users\a.png")", R"(write `texture = "C:/Users/a.png"`)"}})
    EXPECT_THAT(refusal(line), HasSubstr(message));
  EXPECT_THAT(refusal_of([] { app::SceneSource({}, "\xff\xfes"); }), HasSubstr("UTF-16; save it as UTF-8"));
}

TEST(NearMisses, InASettingToo) {
  for (const auto& [setting, message] : Cases{{"emitter.Rate=5", "did you mean `rate`?"},
                                              {"Emitter.rate=5", "did you mean `emitter`?"},
                                              {"emitter.colour=#ff0000", "did you mean `color`?"},
                                              {R"(emitter.rate="5")", "it takes no quotes; write `5`"},
                                              {"emitter.spread=1,5", "write `1.5`"},
                                              {"emitter.position=1,2,3", "write `[1,2,3]`"},
                                              {"emitter.speed=[.5,1]", "write `[0.5,1]`"},
                                              {"emitter.name=“jet”", "quotes must be straight"},
                                              {"[emitter].rate=5", "a key looks like emitter.jet.rate"}})
    EXPECT_THAT(refusal("", {setting}), HasSubstr(message));
}

TEST(NearMisses, InAMeshOrAField) {
  const auto mesh_refusal = [](const char* name, const std::string& text) {
    app::Asset asset{name, text};
    return refusal_of([&] { app::read_mesh(asset); });
  };
  EXPECT_THAT(mesh_refusal("a.obj", replace_all(kObj, ".", ",")),
              HasSubstr(R"(line 2: "2,0" is not a number; decimals follow a point: "2.0")"));
  EXPECT_THAT(mesh_refusal("a.ply", replace_all(kPly, "0.", "0,")), HasSubstr(R"(a point: "0.5")"));
  EXPECT_THAT(mesh_refusal("a.ply", replace_all(kPly, "float y", "int y")),
              HasSubstr(R"("0.5" is not an integer)"));
  EXPECT_THAT(mesh_refusal("a.ply", std::string(kPly) + "3 2 1 0\n"),
              HasSubstr("more numbers than its header"));
  for (const std::string& text :
       {replace_all(kField, ".", ","), replace_all(replace_all(kField, "1,", "1.0,"), ".", ","),
        replace_all(replace_all(kField, ",", ";"), ".", ",")}) {
    EXPECT_THAT(refusal_of([&] { app::read_field({"a.fga", text}); }),
                testing::AllOf(HasSubstr("decimal"), HasSubstr("point")));
  }
}

TEST(NearMisses, InTheNameOfAFile) {
  const Workspace folder;
  std::filesystem::create_directory(folder.path("Models"));
  const std::string mesh = folder.write("Models/Logo.OBJ", kObj);
  const auto refusal_for = [&](const std::string& name) {
    return refusal(fmt::format(R"(shape = {{ type = "mesh", file = "{}" }})", folder.path(name)));
  };
  EXPECT_EQ(refusal_for("Models/Logo.OBJ"), "");
  EXPECT_THAT(refusal_for("models/logo.obj"), HasSubstr("case matters, so did you mean `" + mesh + "`?"));
  EXPECT_THAT(refusal_for(R"(Models\\Logo.OBJ)"), HasSubstr("not by a backslash"));
  EXPECT_THAT(refusal_for("models/other.obj"), testing::EndsWith("No such file or directory"));
  folder.write("Jet.toml", "");
  EXPECT_THAT(folder.mote({"check", "jet.TOML"}).err, HasSubstr("did you mean `Jet.toml`?"));
}

}  // namespace
}  // namespace mote::test
