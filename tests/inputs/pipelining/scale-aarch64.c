// RUN: clang --target=aarch64-linux-gnu -mcpu=neoverse-n1 -O2 -mllvm -aarch64-enable-pipeliner -S %s
// SHOWS: The loop is pipelined with an initiation interval of 4 and a last stage of 3.
void scale(float *restrict out, const float *restrict in, float gain, float bias, long n) {
#pragma clang loop unroll(disable) vectorize(disable) interleave(disable)
  for (long i = 0; i < n; i++)
    out[i] = (in[i] * gain + bias) * in[i];
}
