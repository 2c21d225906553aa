// Hosts written in Python: reading formats and dtypes, pairing them with fields, and emitting them.
#include <fmt/format.h>

#include <map>

#include "layout/python/dtype.h"
#include "layout/python/emit.h"
#include "layout/python/pairing.h"
#include "layout/python/struct_format.h"
#include "tests/layout/checking.h"
#include "tests/layout/random_structs.h"

namespace mote::test {
namespace {

class Python : public Checking {
 protected:
  std::map<std::string, TypeLayout> devices(std::string_view source) {
    std::map<std::string, TypeLayout> by_name;
    for (const TypeLayout& layout : device_layouts({.file = write("types.cuh", source)}))
      by_name[layout.name] = layout;
    return by_name;
  }
};

// `./run test` sets MOTE_TEST_PYTHON to one with NumPy.
class RealPython : public Python {
 protected:
  void SetUp() override {
    if (const char* chosen = std::getenv("MOTE_TEST_PYTHON")) {
      interpreter_ = chosen;
    } else if (run({"/usr/bin/env", interpreter_, "-c", "import numpy"}).status != 0) {
      GTEST_SKIP() << "needs Python with NumPy";
    }
  }

  std::vector<std::string> python(const std::string& program) {
    const Exit exit = run({"/usr/bin/env", interpreter_, "-W", "error", write("program.py", program)});
    EXPECT_EQ(exit.status, 0) << exit.output;
    return split_lines(exit.output);
  }

 private:
  std::string interpreter_ = "python3";
};

// The size, and then the offset of each field at every depth.
std::string numbers(const TypeLayout& layout) {
  std::string text = std::to_string(layout.size);
  for (const Field& member : layout.fields) text += fmt::format(" {}", member.offset);
  return text;
}

TEST_F(Python, ValuesArePairedWithFields) {
  const auto types = devices(R"(
    #include <glm/vec3.hpp>
    #include <cuda_fp16.h>
    struct Tinted { short id; float2 uv; };
    struct Item { float weight; char kind; };
    struct Items { Item all[2]; };
    struct Aimed { glm::vec3 direction; __half power; bool on; };
    struct Tagged { unsigned low : 4, high : 8; union { int whole; float real; }; };
    struct Linked { float* next; unsigned count; };
    struct Point { float x, y, z; };)");
  const std::vector<std::tuple<std::string, std::string, bool>> formats{
      {"Tinted", "h6x2f", true},   {"Tinted", "h6x8s", true},    {"Tinted", "hhi2f", true},
      {"Tinted", "16s", true},     {"Tinted", "h2f", false},     {"Tinted", "h8s6x", false},
      {"Tinted", "h6x2i", false},  {"Tinted", "h6xd", false},    {"Tinted", ">h6x2f", false},
      {"Tinted", "h6xf4x", false}, {"Tinted", "h6x2fx", false},  {"Items", "fb3xfb3x", true},
      {"Items", "=fbfb6x", false}, {"Items", "fb3xib3x", false}, {"Aimed", "3fe?x", true},
      {"Aimed", "3ie?x", false},   {"Tagged", "If", true},       {"Tagged", "Hxxi", true},
      {"Tagged", "B3xi", false},   {"Tagged", "fi", false},      {"Linked", "PI4x", true},
      {"Linked", "=Qi4x", true},   {"Linked", "PI", false},      {"Linked", "dI4x", false}};
  for (const auto& [type, format, matches] : formats) {
    const Comparison result = compare_python(read_struct_format(format), types.at(type));
    EXPECT_STREQ(result.verdict(), matches ? "match" : "mismatch") << format << "\n" << text_report(result);
  }
  const std::vector<std::tuple<std::string, std::string, bool>> dtypes{
      {"Point", "[('x', 'f4'), ('y', 'f4'), ('z', 'f4')]", true},
      {"Point", "[('a', 'f4', 3)]", true},
      {"Point", "f4,f4,f4", true},
      {"Point", "[('y', 'f4'), ('x', 'f4'), ('z', 'f4')]", false},
      {"Point", "[('x', float), ('y', 'f4')]", false},
      {"Tinted", "np.dtype([('id', np.int16), ('uv', 'c8')], align=True)", false},
      {"Tinted", "[('id', '<i2'), ('', '|V6'), ('uv', '<c8')]", true},
      {"Tinted", "[('id', 'i2'), ('pad', 'u1', 6), ('uv', [('x', 'f4'), ('y', 'f4')])]", true},
      {"Items", "dtype([('all', [('weight', '<f4'), ('kind', 'i1')], (2,))], align=True)", true}};
  for (const auto& [type, dtype, matches] : dtypes) {
    const Comparison result = compare_python(read_dtype(dtype, false), types.at(type));
    EXPECT_STREQ(result.verdict(), matches ? "match" : "mismatch") << dtype << "\n" << text_report(result);
  }
}

TEST_F(Python, AShiftedArgumentIsTracedAndPadded) {
  const char* source = "extern \"C\" __global__ void paint(int layer, float2 at, float size) {}";
  const Comparison result = check_source(source, {.kernel = "paint", .packed = "i8sf"}).at(0);
  EXPECT_THAT(first_misreads(result),
              ElementsAre("`at.x` reads the host's `at.y`", "`at.y` reads the host's `size`",
                          "`size` reads bytes past the end of what the host sent"));
  EXPECT_THAT(result.fix.value().steps, ElementsAre("Pack with '=i4x3f'"));
  EXPECT_THAT(cause(check_one(source, {.kernel = "paint", .packed = "i4x3f4x"})),
              HasSubstr("no tail padding"));
}

TEST_F(Python, AnOverAlignedParameterNeedsItsArchitecture) {
  const char* source =
      "struct alignas(64) Line { char a[64]; }; __global__ void run(char seed, Line line) {}";
  for (const auto& [arch, offset] : {std::pair{"sm_75", 32}, {"sm_90", 48}, {"sm_100", 64}}) {
    EXPECT_STREQ(
        check_one(source, {.kernel = "run", .arch = arch, .packed = fmt::format("b{}x64s", offset - 1)})
            .verdict(),
        "match");
  }
  EXPECT_STREQ(check_one(source, {.kernel = "run", .packed = "b47x64s"}).verdict(), "unknown");
}

TEST_F(Python, BadTextIsRefusedAndNeverEvaluated) {
  for (const auto& [format, message] : {std::pair{"iZ", "character 2"},
                                        {"=P", "only in native mode"},
                                        {"i4", "needs a letter"},
                                        {"99999999999999999999999i", "too large"},
                                        {"2000000000d", "more than"}}) {
    EXPECT_THAT([&] { read_struct_format(format); }, ThrowsMessage<InputError>(HasSubstr(message)));
  }
  const std::vector<std::pair<std::string, std::string>> dtypes{
      {"__import__('os')", "cannot be called"},
      {"[('a', 'f4')] * 2", "should end here"},
      {"[('a', 'f4'", "expected"},
      {"[('a', 'O')]", "not a NumPy type"},
      {"[('a', 'f4'), ('a', 'f4')]", "two fields"},
      {"[('a', 'f4', (65536, 65536))]", "more than"},
      {"{'names': ['a'], 'formats': []}", "one length"},
      {"{'names': ['a'], 'formats': ['f8'], 'itemsize': 4}", "itemsize"},
      {"[('a',)]", "each field"},
      {"", "not a NumPy type"},
      {std::string(100000, '['), "nested"}};
  for (const auto& [dtype, message] : dtypes) {
    EXPECT_THAT([&] { read_dtype(dtype, false); }, ThrowsMessage<InputError>(HasSubstr(message)));
  }
}

TEST_F(RealPython, RandomFormatsAndDtypesAreReadAsPythonReadsThem) {
  const std::vector<std::string> lines = python(R"(
import random, struct
import numpy as np
random.seed(1)
def dtype(depth, align):
    scalars = ['?', 'i1', 'u2', 'i4', 'u8', 'f2', 'f4', 'f8', 'c8', 'c16', 'S3', 'U2', '>i4', 'M8[s]']
    pick = lambda: dtype(depth - 1, align) if depth and random.random() < 0.2 else random.choice(scalars)
    return np.dtype([(f'n{i}', pick(), random.choice([(), (), (3,), (2, 2)])) for i in range(random.randint(1, 5))], align=align)
def offsets(d, start=0):
    return [n for t, o in (d.fields or {}).values() for n in [start + o] + offsets(t.base, start + o)]
for case in range(300):
    mode = random.choice(['', '@', '=', '<', '!'])
    letters = 'cbB?hHiIlLqQefds' + ('nNP' if mode in '@' else '')
    items = [random.choice(['', '', '3', '5x']) + random.choice(letters) for _ in range(random.randint(1, 8))]
    print('struct', mode + ' '.join(items), sep='\n')
    print(struct.calcsize(mode + ''.join(items)), *(struct.calcsize(mode + ''.join(items[:i + 1])) -
          struct.calcsize(mode + item.replace('5x', '')) for i, item in enumerate(items)))
    d = dtype(2, case % 2 == 0)
    for text in (str(d), repr(d)):
        print('dtype', text, sep='\n')
        print(d.itemsize, *offsets(d)))");
  ASSERT_EQ(lines.size(), 300 * 9);
  for (std::size_t index = 0; index < lines.size(); index += 3) {
    const std::string& text = lines[index + 1];
    EXPECT_EQ(numbers(lines[index] == "struct" ? read_struct_format(text) : read_dtype(text, false)),
              lines[index + 2])
        << text;
  }
}

TEST_F(RealPython, WhatIsEmittedHasTheDevicesOffsetsInPython) {
  const RandomHeader header = random_header(4, 80, true);
  const std::vector<TypeLayout> layouts = device_layouts({.file = write("random.cuh", header.source)});
  write("as_numpy.py", numpy_module(layouts));
  write("as_ctypes.py", ctypes_module(layouts));
  std::string program = R"(
import ctypes, struct, as_ctypes, as_numpy
def place(name, path):
    d, c, in_numpy, in_ctypes = getattr(as_numpy, name), getattr(as_ctypes, name)(), 0, 0
    for part in path.replace('[0]', '').split('.'):
        while isinstance(c, ctypes.Array):
            c = c[0]
        d, offset = d.base.fields[part]
        member = getattr(type(c), part)
        c, in_numpy, in_ctypes = getattr(c, part), in_numpy + offset, in_ctypes + member.offset
    return in_numpy, in_ctypes, d.itemsize, member.size
)";
  for (std::size_t index = 0; const RandomStruct& made : header.structs) {
    const TypeLayout& device = layouts.at(index++);
    program += fmt::format(
        "assert as_numpy.{0}.itemsize == ctypes.sizeof(as_ctypes.{0}) == struct.calcsize('{1}') == "
        "{2}\nprint(as_numpy.{0})\n",
        made.name, struct_format(device), device.size);
    for (const std::string& path : made.paths) {
      program += fmt::format("assert place('{0}', '{1}') == ({2}, {2}, {3}, {3})\n", made.name, path,
                             field(device, path).offset, field(device, path).size);
    }
  }
  const std::vector<std::string> printed = python(program);
  ASSERT_EQ(printed.size(), layouts.size());
  for (std::size_t index = 0; const TypeLayout& device : layouts) {
    for (const TypeLayout& sent :
         {read_dtype(printed[index++], false), read_struct_format(struct_format(device))}) {
      const Comparison result = compare_python(sent, device);
      EXPECT_STREQ(result.verdict(), "match") << printed[index - 1] << "\n" << text_report(result);
    }
  }
}

TEST_F(RealPython, AllThreeFormsPackTheSameValuesIntoTheSameBytes) {
  const TypeLayout device =
      devices("struct from { bool on; double2 at; short ids[3]; float* next; };").at("from");
  const std::span one(&device, 1);
  EXPECT_THAT(python(fmt::format(R"({}
a = np.zeros(1, from_)
a[0] = (True, (1.5, -2), (3, -4, 5), 6)
{}
b = from_(on=True, ids=(3, -4, 5), next=6)
b.at.x, b.at.y = 1.5, -2
import struct
c = struct.pack('{}', True, 1.5, -2, 3, -4, 5, 6)
print(a.tobytes() == bytes(b) == c, struct.unpack_from('dd3hP', c, 16)))",
                                 numpy_module(one), ctypes_module(one), struct_format(device))),
              ElementsAre("True (1.5, -2.0, 3, -4, 5, 6)"));
}

}  // namespace
}  // namespace mote::test
