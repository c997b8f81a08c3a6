void shuffle(volatile int *p) {
  int a = p[0];
  int b = p[1];
  int c = p[2];
  p[1] = c;
  p[2] = b;
  int d = p[3];
  p[0] = d + a;
}
