// A kernel with a loop, divergent branches, divisions and narrow types.
#define ID __builtin_amdgcn_workitem_id_x()

kernel void blur(global float *out, global const float *in, global const unsigned char *mask,
                 int width, int radius, unsigned long scale) {
  int x = ID % width;
  float sum = 0;
  int count = 0;
  for (int i = -radius; i <= radius; ++i) {
    int at = x + i;
    if (at < 0 || at >= width || mask[at] < 16)
      continue;
    sum += in[at] * (mask[at] / 3);
    ++count;
  }
  out[ID * scale / 7] = count ? sum / count : in[x];
}
