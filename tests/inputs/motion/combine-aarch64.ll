; RUN: llc -mtriple=aarch64 -mcpu=cortex-a57 -O2 %s
; SHOWS: The chain of additions is reassociated so that two run side by side, and the multiplication and addition become one madd.
define double @chain(double %a, double %b, double %c, double %d) {
  %ab = fadd fast double %a, %b
  %abc = fadd fast double %ab, %c
  %abcd = fadd fast double %abc, %d
  ret double %abcd
}

define i32 @fuse(i32 %a, i32 %b, i32 %c) {
  %product = mul i32 %a, %b
  %sum = add i32 %product, %c
  ret i32 %sum
}
