#include <cmath>
#include <cstdio>
#include <cstdlib>

namespace demo {
double scale(double value, int times) { return std::pow(value, times); }
}

extern "C" int check(int status) {
  std::puts("https://updates.demo.test/v1");
  return status < 300 ? std::system("true") : 0;
}
