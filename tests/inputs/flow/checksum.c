// Prints a sum that nearly every instruction bears on. mix has more values than there are registers.
int printf(const char *, ...);

unsigned table[16];
volatile unsigned tick = 3;

__attribute__((noinline)) unsigned churn(unsigned x) { return x * 2654435761u + tick; }

__attribute__((noinline)) unsigned mix(unsigned *p, unsigned *q, unsigned n) {
  unsigned a = p[0], b = p[1], c = p[2], d = p[3], e = p[4], f = p[5], g = p[6], h = p[7];
  unsigned i = p[8], j = p[9], k = p[10], l = p[11], m = p[12], o = p[13];
  for (unsigned round = 0; round < n; ++round) {
    unsigned t = churn(a - b);
    a = b - (c >> (t & 7));
    b = c < d ? d - e : t;
    c = d ^ (e - f);
    *q = c - g;
    d = p[3] - h;
    p[3] = i - t;
    e = f - (*q >> 3);
    if (t & 64)
      f = churn(g - j);
    g = h - k;
    h = i > l ? m : o;
    i -= j << (g & 3), j -= k, k -= l ^ t, l -= m, m -= o, o -= a;
  }
  return a + 3 * b + 5 * c + 7 * d + 11 * e + 13 * f + 17 * g + 19 * h + i - j + (k ^ l) + (m ^ o);
}

int main(void) {
  for (unsigned index = 0; index < 16; ++index)
    table[index] = churn(index);
  printf("%u\n", mix(table, table + tick, 20));
  return 0;
}
