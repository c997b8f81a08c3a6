// RUN: clang --target=thumbv7em-none-eabihf -mcpu=cortex-m7 -O3 -S %s
// SHOWS: dot is pipelined with an initiation interval of 3 and a last stage of 1. For scale no interval gives a schedule.
int dot(const short *a, const short *b, int n) {
  int sum = 0;
#pragma clang loop unroll(disable) vectorize(disable) interleave(disable)
  for (int i = 0; i < n; i++)
    sum += a[i] * b[i];
  return sum;
}

void scale(float *restrict out, const float *restrict in, float gain, float bias, long n) {
#pragma clang loop unroll(disable) vectorize(disable) interleave(disable)
  for (long i = 0; i < n; i++)
    out[i] = (in[i] * gain + bias) * in[i];
}
