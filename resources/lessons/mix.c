int mix(int a, int b) {
  int sum = a + b;
  int half = sum >> 1;
  int scaled = sum * b;
  return half ^ scaled;
}
