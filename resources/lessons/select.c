void report(int value);

void pick(int a, int x, int y) {
  int chosen = a < 0 ? x : y;
  if (chosen > 9)
    report(chosen);
}
