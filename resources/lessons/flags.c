int choose(int a, int b, int x, int y) {
  int first = a < b ? x : y;
  int other = first ^ a;
  int second = a < b ? b : other;
  return second * other;
}
