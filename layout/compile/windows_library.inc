// What stands in for the standard library on a Windows target, as a string. Nothing here is ever linked, so
// functions are only declared. Classes are defined only where every library lays them out alike.
R"(
#pragma once
#include <float.h>
#include <limits.h>
#include <stddef.h>
#include <stdint.h>

#define assert(...) ((void)0)
#define MOTE_UNARY(X) X(acos) X(acosh) X(asin) X(asinh) X(atan) X(atanh) X(cbrt) X(ceil) X(cos) X(cosh) X(exp) \
  X(exp2) X(fabs) X(floor) X(log) X(log10) X(log2) X(round) X(sin) X(sinh) X(sqrt) X(tan) X(tanh) X(trunc)
#define MOTE_BINARY(X) X(atan2) X(copysign) X(fmax) X(fmin) X(fmod) X(hypot) X(nextafter) X(pow)
#define MOTE_DECLARE_UNARY(n) double n(double); float n(float); float n##f(float);
#define MOTE_DECLARE_BINARY(n) double n(double, double); float n(float, float); float n##f(float, float);
#define MOTE_IN_STD(f) using ::f;
MOTE_UNARY(MOTE_DECLARE_UNARY)
MOTE_BINARY(MOTE_DECLARE_BINARY)
template <class T> T abs(T);
template <class T> T fma(T, T, T);
template <class T> T modf(T, T*);
template <class T> T frexp(T, int*);
template <class T> T ldexp(T, int);
template <class T> bool isnan(T);
template <class T> bool isinf(T);
extern "C" {
int printf(const char*, ...);
void* malloc(size_t);
void free(void*);
void* memcpy(void*, const void*, size_t);
void* memset(void*, int, size_t);
}

namespace std {
MOTE_UNARY(MOTE_IN_STD)
MOTE_BINARY(MOTE_IN_STD)
using ::abs; using ::fma; using ::modf; using ::frexp; using ::ldexp; using ::isnan; using ::isinf;
using ::printf; using ::malloc; using ::free; using ::memcpy; using ::memset;
using ::size_t; using ::ptrdiff_t; using ::intptr_t; using ::uintptr_t; using ::intmax_t; using ::uintmax_t;
using ::int8_t; using ::int16_t; using ::int32_t; using ::int64_t;
using ::uint8_t; using ::uint16_t; using ::uint32_t; using ::uint64_t;
using nullptr_t = decltype(nullptr);
enum class byte : unsigned char {};

template <class T, size_t N> struct array {
  static_assert(N > 0, "an empty std::array has no portable layout");
  T _M_elems[N];
  constexpr T& operator[](size_t index) { return _M_elems[index]; }
  constexpr const T& operator[](size_t index) const { return _M_elems[index]; }
  constexpr size_t size() const { return N; }
  T* data(); T* begin(); T* end();
  const T* data() const; const T* begin() const; const T* end() const;
};
template <class A, class B> struct pair { A first; B second; };
template <class T> struct complex { complex(T = T(), T = T()); T real() const; T imag() const; T _M_value[2]; };

template <class T, T V> struct integral_constant { static constexpr T value = V; };
using true_type = integral_constant<bool, true>;
using false_type = integral_constant<bool, false>;
template <bool, class T = void> struct enable_if {};
template <class T> struct enable_if<true, T> { using type = T; };
template <bool B, class T = void> using enable_if_t = typename enable_if<B, T>::type;
template <bool, class A, class B> struct conditional { using type = A; };
template <class A, class B> struct conditional<false, A, B> { using type = B; };
template <bool C, class A, class B> using conditional_t = typename conditional<C, A, B>::type;
template <class A, class B> struct is_same : integral_constant<bool, __is_same(A, B)> {};
template <class A, class B> constexpr bool is_same_v = __is_same(A, B);
#define MOTE_TRAIT(name) \
  template <class T> struct name : integral_constant<bool, __##name(T)> {}; \
  template <class T> constexpr bool name##_v = __##name(T);
MOTE_TRAIT(is_arithmetic) MOTE_TRAIT(is_floating_point) MOTE_TRAIT(is_integral) MOTE_TRAIT(is_signed)
MOTE_TRAIT(is_standard_layout) MOTE_TRAIT(is_trivially_copyable) MOTE_TRAIT(is_unsigned)
template <class T> struct make_unsigned { using type = __make_unsigned(T); };
template <class T> __remove_reference_t(T)&& move(T&&);
template <class T> T&& forward(__remove_reference_t(T)&);
#define MOTE_OPERATOR(name) template <class T> struct name { T operator()(const T&, const T&) const; };
MOTE_OPERATOR(plus) MOTE_OPERATOR(minus) MOTE_OPERATOR(multiplies) MOTE_OPERATOR(divides) MOTE_OPERATOR(modulus)
template <class T> const T& min(const T&, const T&);
template <class T> const T& max(const T&, const T&);
template <class T> struct numeric_limits {
  static constexpr bool is_iec559 = __is_floating_point(T), is_integer = __is_integral(T), is_signed = __is_signed(T);
  static T min(); static T max(); static T lowest(); static T epsilon(); static T infinity();
};
}
)"
