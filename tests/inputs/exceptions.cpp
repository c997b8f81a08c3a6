// RUN: clang++ --target=x86_64-linux-gnu -O2 -g -c %s
namespace shop {
struct Guard { ~Guard(); };
int price(int item);

int total(int kind, int count) {
  Guard guard;
  try {
    switch (kind) {
    case 0: return price(count);
    case 1: return price(count + 4) * 2;
    case 2: return price(count ^ 9) - 1;
    case 3: return price(count) + price(3);
    case 4: return price(-count) / 3;
    }
  } catch (int code) {
    return code;
  }
  return 0;
}
} // namespace shop
