int add_element(int *table, long i, int x) {
  return table[i + 3] + x;
}
