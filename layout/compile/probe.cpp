#include "layout/compile/probe.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

namespace mote::layout {
namespace {

// C++11, since the user chooses the standard.
constexpr const char* kTemplates = R"(
template <class MoteT, bool = __is_abstract(MoteT)>
struct mote_slot { char mote_alignment[alignof(MoteT)]; MoteT mote_value; };
template <class MoteT> struct mote_slot<MoteT, true> { char mote_abstract; };
template <unsigned long long...> struct mote_sizes;
template <class... MoteTs> struct mote_list {
  void (*mote_slots)(mote_slot<MoteTs>...);
  mote_sizes<sizeof(mote_slot<MoteTs>)...>* mote_instantiates_slots;
#ifdef __CUDA_ARCH__
  char mote_arch[__CUDA_ARCH__ / 10], mote_version[__CUDACC_VER_MAJOR__ * 100 + __CUDACC_VER_MINOR__];
#endif
};
template <class... MoteTs> mote_list<MoteTs...> mote_parameters(void (*)(MoteTs...));
)";

}  // namespace

std::string probe_source(const Subject& subject, Side side) {
  const char* space = side == Side::device ? "__device__ " : "";
  std::string source = kTemplates;
  // The #line directives make a compiler blame the option, and not a file that the user never saw.
  if (subject.kernel.empty()) {
    std::vector<std::string> aliases;
    for (const TypeName& type : subject.types) {
      aliases.push_back(fmt::format("mote_type{}", aliases.size()));
      source += fmt::format("#line 1 \"{}--type\"\nusing {} = {} {};\n", kOptionFolder, aliases.back(),
                            type.keyword, type.name);
    }
    source += fmt::format("using mote_subject = mote_list<{}>;\n", fmt::join(aliases, ", "));
  } else {
    source += fmt::format("#line 1 \"{}--kernel\"\nusing mote_subject = decltype(mote_parameters(&{}));\n",
                          kOptionFolder, subject.kernel);
    // This instantiates a template, and leaves a relocation that names the kernel's symbol.
    if (side == Side::device) {
      source += fmt::format("__device__ auto mote_kernel __attribute__((used)) = &{};\n", subject.kernel);
    }
  }
  return source + fmt::format("{}mote_subject mote_probe __attribute__((used));\n", space);
}

}  // namespace mote::layout
