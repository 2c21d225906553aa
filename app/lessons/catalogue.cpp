// The lessons' text, for the window, the terminal and docs/lessons.md. After a change, write that page again
// with `mote lesson --guide`.
#include "app/lessons/lesson.h"

namespace mote::lessons {
namespace {

constexpr Lesson kFunctorShift{
    .name = "functor-shift",
    .title = "An unused float4 moves every float by one",
    .symptom =
        "A Thrust functor works until it gains a `float4` that nothing uses. Then the particles fly the "
        "wrong way.",
    .question = {"The host sets `x, y, z, w` to 0, 0, 1, 0. Which one is 1 in the kernel?",
                 {"z: an unused member changes nothing", "y", "w"},
                 1},
    .cause =
        "A launch copies bytes, not fields. Thrust puts the functor in a closure, after 12 bytes of its own. "
        "This host aligns `float4` to 4, and starts the functor at 12. The device aligns it to 16, and looks "
        "at 16. So each float is read from its right-hand neighbour. `sizeof(float4)` agrees, and so does "
        "`sizeof(Step)`. Only `alignof` gives it away.",
    .fix =
        "State the alignment yourself, so that both compilers use the same one. Four plain floats also work.",
    .staging =
        "The closure is written out here, and the host is given the 4-aligned `float4` that CUDA still has "
        "for 32-bit MSVC. That the first report came from such a host is inferred. The jet follows the `x, "
        "y, z` that arrived, with z up.",
    .observed = "`x`, `y`, `z`, `w`, `count`, then the size on the host and on the device",
    .exhibit = Exhibit::particles,
    .experiment = run_functor_shift};

constexpr Lesson kStructSize{
    .name = "struct-size",
    .title = "One struct, two sizes",
    .symptom =
        "The same struct has one size in a `.cpp` file and another in a `.cu` file. Its first members "
        "arrive, and the rest are garbage.",
    .question = {"Which is the first member that the kernel gets wrong?",
                 {"axis: a float3 is padded to 16 bytes", "tint", "None: the struct has alignas(16)"},
                 1},
    .cause =
        "Three `float3` end at byte 36 on both sides, since a `float3` is never padded. The host puts `tint` "
        "right there. The device wants a `float4` at a multiple of 16, and skips to 48. Everything after "
        "that is out of step, and `count` is read from a pointer. `alignas(16)` on the struct does not "
        "help: it places the struct, and not the members in it.",
    .fix = "Align the member. Or order the members by falling alignment, so that no padding is needed.",
    .staging =
        "Old CUDA headers dropped the alignment of `float4` outside nvcc, so the lesson gives the host "
        "such a `float4`. The pointers are made up and never followed. The jet has the `tint` and `count` "
        "that arrived.",
    .observed = "the size on the host and on the device, then `axis`, `tint`, `count` and `flags`",
    .exhibit = Exhibit::particles,
    .experiment = run_struct_size};

constexpr Lesson kArrayStride{
    .name = "array-stride",
    .title = "Only the first element is right",
    .symptom =
        "Every `offsetof` agrees, and a test with one emitter passes. With three, two of them are "
        "scrambled.",
    .question = {"The members fill 204 bytes. Where does the kernel look for element 1?",
                 {"At byte 204", "At byte 208", "At byte 256"},
                 1},
    .cause =
        "A struct's size is rounded up to its alignment, and its size is the stride in an array. The host "
        "aligns this one to 4, so 204 stays 204. The device aligns it to 16, and rounds up to 208. Element 0 "
        "starts at 0 either way. Element 1 is read 4 bytes late, and element 2 is read 8 bytes late. "
        "`-malign-double` changes nothing.",
    .fix =
        "Put `alignas(16)` on the struct, so that the host pads its tail too. Assert `sizeof` under both "
        "compilers, and test with more than one element.",
    .staging =
        "The host has the 4-aligned `float4` of old CUDA headers. Each jet has the position, velocity and "
        "colour that arrived for it.",
    .observed = "the size on the host and on the device, then each element's position, velocity and colour",
    .exhibit = Exhibit::particles,
    .experiment = run_array_stride};

constexpr Lesson kPackedArguments{
    .name = "packed-arguments",
    .title = "An int4 argument, packed by Python",
    .symptom = "A kernel that is launched from Python gets an `int3` intact, but not an `int4`.",
    .question = {"A pointer is followed by the `int4` (1, 2, 3, 4). What arrives?",
                 {"(2, 3, 4, 0)", "(0, 0, 1, 2)", "(3, 4, 0, 0)"},
                 2},
    .cause =
        "A kernel's parameters are aligned like the members of a struct, so it reads the `int4` at byte 16. "
        "To Python's `struct` module, `16s` is a string, which needs no alignment, so it goes at byte 8. The "
        "kernel starts halfway through the value. The last two ints lie past the end of the buffer: often "
        "zeros, but really whatever the driver had in memory. An `int3` is aligned to 4, and so is at 8 on "
        "both sides.",
    .fix =
        "Write the padding into the format. Pad only between parameters: a buffer that is longer than they "
        "are is refused, with error 701.",
    .staging = "The lesson packs the buffer by the format, as PyCUDA does, and hands it to `cuLaunchKernel`.",
    .observed = "the four ints",
    .exhibit = Exhibit::nothing,
    .experiment = run_packed_arguments};

constexpr Lesson kNanFromInt{
    .name = "nan-from-int",
    .title = "A NaN from an int that nothing uses",
    .symptom =
        "In a report from 2010, passing -1 for an unused int filled the output with NaN. Passing 1 gave "
        "6.66e-37.",
    .question = {"The arguments are packed as `PPii`. Does the kernel look for them anywhere else?",
                 {"No: the layout matches", "Yes: each int takes 8 bytes", "Yes: the ints are swapped"},
                 0},
    .cause =
        "The cause is not established. Layout is ruled out, since every argument is where the kernel looks. "
        "So read the garbage as bits: the int -1 is a NaN, and 6.66e-37 looks like a device address. "
        "Argument words probably reached the output on that hardware, which kept them in shared memory.",
    .fix =
        "No fix is known, but there is a method. Rule layout out with `mote layout`. Decode the garbage, and "
        "ask who had those bits. Then look for stray accesses with `compute-sanitizer`.",
    .staging =
        "The original fault is not reproduced. The broken kernel copies an argument's bits to the output "
        "on purpose, to show how that would look.",
    .observed = "the four parameters' offsets, `sign`, `count`, then the bits of `dst[0]`",
    .exhibit = Exhibit::decoder,
    .experiment = run_nan_from_int};

constexpr Lesson kTextureRead{
    .name = "texture-read",
    .title = "A texture that turns bytes into noise",
    .symptom =
        "A smooth colour ramp goes into a texture of bytes, and comes out scrambled, in the same way "
        "every time.",
    .question = {"A texel holds 3. What does the kernel store?",
                 {"3", "0, since 3/255 rounds down", "193"},
                 2},
    .cause =
        "Unless it is told otherwise, the texture unit turns a byte into a float from 0 to 1. So it returns "
        "3/255, whose bits are 0x3C40C0C1. The `uint8_t` in `tex1Dfetch` converts nothing: it keeps the low "
        "byte of whatever comes, and 0xC1 is 193. The bytes are all in their places, so no layout check can "
        "see this.",
    .fix = "Set `CU_TRSF_READ_AS_INTEGER`. Or leave it out, and fetch a `float` from 0 to 1.",
    .staging =
        "The texture holds all 256 byte values. Each channel of the fountain's colour ramp is replaced by "
        "what was fetched for it. The unit's own word is drawn as documented.",
    .observed = "what 3 reads as, then what each of 0 to 255 reads as",
    .exhibit = Exhibit::color_ramp,
    .experiment = run_texture_read};

constexpr Lesson kMisalignedLoad{
    .name = "misaligned-load",
    .title = "A cast that promises too much",
    .symptom =
        "A kernel that loads four floats at a time works on a whole buffer, and fails on a slice of it.",
    .question = {"The kernel loads a `float4` from byte 4 of the buffer. What happens?",
                 {"It works, but more slowly", "It fails, and the next launch works",
                  "It fails, and so do later CUDA calls"},
                 2},
    .cause =
        "A cast to `float4*` is a promise that the address is a multiple of 16, and nvcc then uses one "
        "16-byte load. `cudaMalloc` keeps that promise, but `buffer + 1` does not. The GPU does not split "
        "such a load: it stops the kernel with `cudaErrorMisalignedAddress`. The error is sticky, so it is "
        "often reported by some innocent later call.",
    .fix =
        "Peel the head: load single floats up to the next multiple of 16. Or pad each slice so that it "
        "starts "
        "at one.",
    .staging =
        "The broken kernel runs in a child process, since no CUDA call works in that process afterwards.",
    .observed = "the kernel's error code, that of a later `cudaMalloc`, then the sum if there is one",
    .exhibit = Exhibit::nothing,
    .experiment = run_misaligned_load};

constexpr Lesson kArchOnlyMember{
    .name = "arch-only-member",
    .title = "A member that only the device has",
    .symptom =
        "There is one header, no vector type and no warning. Yet the kernel's values have changed places.",
    .question = {"The host sends a `speed` of 7 and a `spread` of 20. What is the kernel's `speed`?",
                 {"7", "20", "0"},
                 1},
    .cause =
        "nvcc compiles a file twice, and defines `__CUDA_ARCH__` only for the device. So there are two "
        "structs with one name, and nothing compares them. The device's `lane` takes the first four bytes. "
        "Its `speed` is the host's `spread`, and its `spread` lies past the end of what was sent.",
    .fix = "Keep data members unconditional. Use `__CUDA_ARCH__` only inside the bodies of functions.",
    .staging =
        "Nothing is recreated: this happens with today's compilers. Bytes past the end are zeros here, and "
        "could be anything. The jet has the speed and spread that arrived.",
    .observed = "the size on the host and on the device, then `speed` and `spread`",
    .exhibit = Exhibit::particles,
    .experiment = run_arch_only_member};

constexpr Lesson kStd140{
    .name = "std140",
    .title = "A uniform block has rules of its own",
    .symptom =
        "A C++ struct copies a GLSL block member for member. The first member arrives, and the others are "
        "off.",
    .question = {"How many bytes apart are `speeds[0]` and `speeds[1]` in the shader?", {"4", "8", "16"}, 2},
    .cause =
        "Under `std140` a `vec3` starts at a multiple of 16, where C++ packs a `float3` at any multiple of "
        "4. And every element of an array takes 16 bytes, even a lone `float`. So `tint` is read 4 bytes "
        "late, "
        "and both speeds lie past the end of the struct. OpenGL copies the bytes and checks nothing.",
    .fix =
        "Mirror the padding. Ask the driver for the offsets with `glGetActiveUniformsiv`, and assert them.",
    .staging =
        "The offsets come from this machine's GL driver, and a real shader reads the values, so no NVIDIA "
        "card is needed. Bytes past the end are zeros here. Each jet has one of the two speeds.",
    .observed = "the size of the struct and of the block, then `axis`, `tint` and `speeds`",
    .exhibit = Exhibit::particles,
    .experiment = run_std140,
    .uses_gl = true};

constexpr Lesson kVectorLoads{
    .name = "vector-loads",
    .title = "What alignment buys",
    .symptom =
        "Nothing is misread here. Four ways to store a particle compile to different loads, and only the "
        "speed can differ.",
    .question = {"`Quad` has the same four floats as `float4`. How many loads does it take?",
                 {"One of 16 bytes", "Two of 8 bytes", "Four of 4 bytes"},
                 2},
    .cause =
        "A 16-byte load needs an address that is a multiple of 16, and only the type can promise that. So a "
        "`float4` takes one load, a `Quad` four and a `float3` three. Separate arrays take four, but a warp "
        "reads each array without gaps. More loads need not be slower: the later ones hit the cache, and "
        "memory may be the limit anyway.",
    .fix = "Measure on your own GPU before you change a layout for speed. A tie is a result too.",
    .staging =
        "Each kernel loads up to 33 million particles and stores one float for each. A figure is the bytes "
        "read and written, over the median time of many runs.",
    .observed = "GB/s: `Quad` and `float3` when broken, `float4` and `Arrays` when fixed",
    .exhibit = Exhibit::speeds,
    .experiment = run_vector_loads};

constexpr std::array kLessons{kFunctorShift, kStructSize,  kArrayStride,    kPackedArguments,
                              kNanFromInt,   kTextureRead, kMisalignedLoad, kArchOnlyMember,
                              kStd140,       kVectorLoads};

}  // namespace

std::span<const Lesson> all_lessons() { return kLessons; }

}  // namespace mote::lessons
