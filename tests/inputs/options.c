// A little of all that clang's code-generation options bear on.
double pow(double, double);
int use(void *, int);

static int small[4];
int large[100000];
int zero;
_Thread_local int own;
extern _Thread_local int shared;

__attribute__((constructor)) static void start(void) { own = 1; }

double blend(const double *x, const float *y, int n) {
  double sum = 0;
  for (int i = 0; i < n; ++i)
    sum += x[i] * y[i] + pow(x[i], 0.25) / 3;
  return sum;
}

int choose(int key, int n) {
  char room[n + 40];
  switch (key) {
  case 0: return use(room, n) + shared;
  case 1: return small[n & 3]++ * own;
  case 2: return use(large, large[n]);
  case 3: return n / key + zero;
  case 5: __builtin_trap();
  }
  return use(small, key);
}
