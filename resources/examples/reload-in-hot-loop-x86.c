// RUN: clang --target=x86_64-linux-gnu -O2 -fno-vectorize -fno-slp-vectorize -S %s
// SHOWS: In stir, sixteen values are live through the loop, more than x86-64 has registers for, so the loop has 8 reloads. With N = 4 it has none.
enum { N = 16 };
void stir(unsigned *state, const unsigned *input, int count) {
  unsigned lane[N];
  __builtin_memcpy(lane, state, sizeof lane);
  for (int i = 0; i < count; i++)
    for (int j = 0; j < N; j++) lane[j] += lane[(j + 1) % N] ^ input[i];
  __builtin_memcpy(state, lane, sizeof lane);
}
