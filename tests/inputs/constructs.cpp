// Templates, exceptions, inline assembly and a jump table. It includes nothing, to suit any target.
namespace shop {
struct Guard { ~Guard(); };
int price(int item);

template <class T, int Count> __attribute__((noinline)) T largest(const T (&items)[Count]) {
  T best = items[0];
  for (const T &item : items)
    best = item > best ? item : best;
  return best;
}

int dispatch(int kind, int count) {
  Guard guard;
  try {
    switch (kind) {
    case 0: return price(count);
    case 1: return price(count + 4) * 2;
    case 2: return price(count ^ 9) - 1;
    case 3: return price(count) + price(3);
    case 4: return price(-count) << 3;
    case 5: throw count;
    }
  } catch (int code) {
    const int both[] = {code, count, kind};
    return largest(both);
  }
  return 0;
}

int fenced(int value) {
  asm volatile("nop\n\tnop" : "+r"(value) : : "memory");
#ifndef NO_ASM_GOTO
  asm goto("nop" : : "r"(value) : : failed);
#endif
  return value;
failed:
  return price(value);
}
} // namespace shop
