int times(int *p, int factor) {
  int loaded = *p;
  return loaded * factor;
}
