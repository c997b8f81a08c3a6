int crowded(volatile int *p, int n) {
  int early = *p;
  int sum = 0;
  do {
    int item = *p;
    sum += item;
  } while (--n);
  return sum ^ early;
}
