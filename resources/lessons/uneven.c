int uneven(int *p, int a, int b) {
  int sum = a + b;
  int mixed = sum ^ 5;
  int product = *p * b;
  return mixed - product;
}
