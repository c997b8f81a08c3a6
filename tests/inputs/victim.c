// Small, with a loop, a branch and variables, for plugins to plant faults in.
int work(int);

int victim(int *values, int count) {
  int sum = 0;
  for (int index = 0; index < count; ++index) {
    int value = values[index] * 3;
    sum += value > 10 ? work(value) : value ^ sum;
  }
  return sum;
}
