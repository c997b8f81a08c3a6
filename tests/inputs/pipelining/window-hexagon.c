// RUN: clang --target=hexagon -O2 -mllvm -window-sched=force -S %s
// SHOWS: The window at offset 2 shortens the interval from 9 to 6.
void polynomial(float *restrict out, const float *restrict in, float a, float b, int n) {
#pragma clang loop unroll(disable) vectorize(disable)
  for (int i = 0; i < n; i++) {
    const float x = in[i];
    out[i] = ((x * a + b) * x + a) * x / 4 + in[i + 1] * in[i + 2];
  }
}
