int twice(int x);

int save_and_call(int *p, int n) {
  *p = n;
  return twice(n) + 1;
}
