// Vector fields and textures.
#include <png.h>

#include "tests/assets/reading.h"

namespace mote::test {
namespace {

using sim::Vec3;
using testing::ElementsAre;
using testing::HasSubstr;

const std::string field = "2,1,2,\n-1,-2,-3,\n1,2,3,\n1,0,0,\n2,0,0,\n3,0,0,\n4,5,-6,\n";

TEST(FieldFiles, XChangesFastestAndASinglePointIsRepeated) {
  for (const std::string& text : {field, as_on_windows(field), replace_all(field, "\n", ""),
                                  replace_all(field, ",", ".000 , "), field.substr(0, field.size() - 2)}) {
    const sim::Grid<Vec3> grid = app::read_field({"a.FGA", text});
    EXPECT_EQ(grid.lattice, (sim::Lattice{{-1, -2, -3}, {1, 2, 3}, 2, 2, 2}));
    EXPECT_THAT(grid.values, ElementsAre(Vec3{1}, Vec3{2}, Vec3{1}, Vec3{2}, Vec3{3}, Vec3{4, 5, -6}, Vec3{3},
                                         Vec3{4, 5, -6}));
  }
  const sim::Lattice flat = app::read_field({"a.fga", replace_all(field, "-1,-2", "-1,2")}).lattice;
  EXPECT_EQ(flat.high.y - flat.low.y, 6);
}

TEST(FieldFiles, ARefusalNamesItsCause) {
  const auto refusal = [](const std::string& text) {
    return refusal_of([&] { app::read_field({"a.fga", text}); });
  };
  for (std::size_t size = 1; size + 2 < field.size(); ++size) {
    EXPECT_THAT(refusal(field.substr(0, size)), HasSubstr("cut off")) << size;
  }
  EXPECT_THAT(refusal("\r\n"), HasSubstr("empty"));
  EXPECT_THAT(refusal(field + "7,"), HasSubstr("more than the 4 vectors"));
  EXPECT_THAT(refusal(replace_all(field, "5", "nan")), HasSubstr(R"("nan" is not a finite number)"));
  EXPECT_THAT(refusal(replace_all(field, "5", "2e6")), HasSubstr("limit of ±1e+06"));
  EXPECT_THAT(refusal(replace_all(field, "2,1,2", "2,0,2")), HasSubstr("at least 1"));
  EXPECT_THAT(refusal(replace_all(field, "2,1,2", "1e9,1e9,1e9")), HasSubstr("more than 16777216 vectors"));
  EXPECT_THAT(refusal(replace_all(field, "-3", "3")), HasSubstr("no size along z"));
}

std::string png_of(std::uint32_t width, std::uint32_t height, std::uint32_t format, const void* pixels) {
  png_image png{};
  png.version = PNG_IMAGE_VERSION;
  png.width = width;
  png.height = height;
  png.format = format;
  std::string bytes(1000, '\0');
  png_alloc_size_t size = bytes.size();
  EXPECT_TRUE(png_image_write_to_memory(&png, bytes.data(), &size, 0, pixels, 0, nullptr));
  return bytes.substr(0, size);
}

TEST(TextureFiles, RowsRunFromTheTopWithStraightAlpha) {
  const std::vector<sim::Tint> pixels{0x800000ff, 0x00102030, 0xffffffff, 0x01020304, 0, 0xff000000};
  const sim::Texture texture = app::read_texture({"a.png", png_of(2, 3, PNG_FORMAT_RGBA, pixels.data())});
  EXPECT_EQ(texture.width, 2);
  EXPECT_EQ(texture.height, 3);
  EXPECT_EQ(texture.pixels, pixels);
  EXPECT_THAT(app::read_texture({"a.png", png_of(1, 1, PNG_FORMAT_GRAY, "\x40")}).pixels,
              ElementsAre(0xff404040));
}

TEST(TextureFiles, ARefusalNamesItsCause) {
  const auto refusal = [](const std::string& bytes) {
    return refusal_of([&] { app::read_texture({"a.png", bytes}); });
  };
  const std::vector<char> black(app::kMaxTextureSide + 1);
  const std::string small = png_of(8, 8, PNG_FORMAT_GRAY, black.data());
  EXPECT_THAT(refusal("GIF89a"), HasSubstr("not a PNG"));
  EXPECT_THAT(refusal(small.substr(0, 20)), HasSubstr("cut off"));
  EXPECT_THAT(refusal(small.substr(0, small.size() - 20)), HasSubstr("cut off"));
  EXPECT_THAT(refusal(png_of(black.size(), 1, PNG_FORMAT_GRAY, black.data())),
              HasSubstr("more than 8192 columns"));
}

}  // namespace
}  // namespace mote::test
