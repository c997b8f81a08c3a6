; RUN: llc -mtriple=riscv32 %s -o -
; Operations on types that most targets lack, as results and as operands.
define void @product(ptr %p, i128 %a, i128 %b) {
  %r = mul i128 %a, %b
  store i128 %r, ptr %p
  ret void
}

define i32 @narrow(ptr %p, i7 %a, i7 %b, i32 %x, i32 %y) {
  %sum = add i7 %a, %b
  store i7 %sum, ptr %p
  %less = icmp slt i7 %sum, %b
  %r = select i1 %less, i32 %x, i32 %y
  ret i32 %r
}

define i32 @halves(ptr %p, ptr %q) {
  %a = load half, ptr %p
  %b = load half, ptr %q
  %sum = fadd half %a, %b
  store half %sum, ptr %p
  %r = fptosi half %sum to i32
  ret i32 %r
}

define i32 @doubles(ptr %p, double %a, double %b) {
  %r = fdiv double %a, %b
  store double %r, ptr %p
  %i = fptosi double %r to i32
  ret i32 %i
}

define void @vectors(ptr %p, ptr %q, ptr %r) {
  %long = load <16 x i32>, ptr %p
  %squares = mul <16 x i32> %long, %long
  store <16 x i32> %squares, ptr %p
  %odd = load <3 x i32>, ptr %q
  %shifted = lshr <3 x i32> %odd, %odd
  store <3 x i32> %shifted, ptr %q
  %one = load <1 x i32>, ptr %r
  %doubled = mul <1 x i32> %one, %one
  store <1 x i32> %doubled, ptr %r
  ret void
}
