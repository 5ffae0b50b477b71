// Comments, strings and names that are also syntax in some language.
#pragma once
#include <string>
/// Ends """ and ''' \N{x} \u12 */ /* <b> & </summary> ??/ %s {0}
///go:build ignore
/// ```
/// panic!()
/// ```
struct Noted {
    /** " \ """
//go:linkname a b
     tail\*/
    virtual int with(const char *s = "*/ \"\"\" \\") { return *s; }
    [[deprecated("line\nbreak \"\"\" */ \\")]] int old() { return 1; }
};
constexpr const char *ESCAPES = "q\"\\\n\t\xff*/{}%s\u2028";
constexpr char ZERO[] = "a\0b";
namespace names {
enum class E { None, True, self, Self, type, _x, __y, _z_, mro, name, value, value__, E, crate };
struct self { int Self, super, crate, _, type, func, None, lambda, string, object, base, __x; };
struct String { virtual ~String() = default; virtual std::string drop(int Ok, int nil, int cls, int error) { return ""; } int GetType() { return 1; } };
struct Option { std::string s; }; struct Result { std::string s; }; struct u8 { int x; }; struct System { int x; };
namespace core { inline int f(int x) { return x; } } namespace raw { inline std::string g() { return ""; } }
struct a_b { static int c() { return 1; } }; struct a { static int b_c() { return 2; } };
struct twin { int v; }; inline int twin() { return 1; } inline int Twin() { return 2; }
}
inline int init() { return 1; } inline int len(int) { return 0; } struct C { int x; }; struct Ref { std::string x; };
