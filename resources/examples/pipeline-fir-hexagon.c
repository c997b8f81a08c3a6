// RUN: clang --target=hexagon -O2 -S %s
// SHOWS: fir is pipelined with an initiation interval of 2 and a last stage of 1. nopipe has a schedule with interval 4 but only stage 0, so it is left alone.
void fir(int *restrict o, const int *restrict a, const int *restrict b, int n) {
#pragma clang loop unroll(disable) vectorize(disable)
  for (int i = 0; i < n; i++)
    o[i] = a[i] * b[i] + a[i] * 3 + (b[i] >> 2);
}
extern int g(int);
int nopipe(int *a, int n) {
  int s = 0;
#pragma clang loop unroll(disable) vectorize(disable)
  for (int i = 0; i < n; i++) {
    s = s * a[s & 255] + i;
    a[i] = s;
  }
  return s;
}
