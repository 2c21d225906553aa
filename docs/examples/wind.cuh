// A functor inside a closure, as Thrust would launch it. On 32-bit MSVC the kernel misreads it.
#include <vector_types.h>

struct Wind {
  float4 gust;
  float x, y, z;
};

struct Launch {
  unsigned first;
  unsigned count;
  float dt;
  Wind wind;
};

struct Particle {
  float position[3];
  float age;
};
