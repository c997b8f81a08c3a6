int adjust(int x);

int total(int x, int y, int odd) {
  int value = x;
  if (odd)
    value = adjust(x);
  return value * y;
}
