void scale(int *restrict out, int *in,
           int k, int n) {
  for (int i = 0; i < n; ++i)
    out[i] = in[i] * k;
}
