void fill(int *cells);

int corners(int bonus) {
  int cells[4];
  fill(cells);
  return cells[0] + cells[3] + bonus;
}
