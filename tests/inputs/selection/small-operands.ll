; RUN: llc -mtriple=sparc %s -o -
; Operands that are promoted in place or folded into their user.
define void @halves(ptr %p, ptr %q) {
  %a = load half, ptr %p
  %b = load half, ptr %q
  %sum = fadd half %a, %b
  store half %sum, ptr %p
  ret void
}

define i32 @add_from_memory(ptr %p, i32 %x) {
  %v = load i32, ptr %p
  %r = add i32 %x, %v
  ret i32 %r
}

define i32 @compare_bytes(i8 %a, i8 %b) {
  %less = icmp slt i8 %a, %b
  br i1 %less, label %yes, label %no
yes:
  ret i32 1
no:
  ret i32 2
}

define i32 @choose_by_bytes(i8 %a, i8 %b, i32 %x, i32 %y) {
entry:
  %less = icmp slt i8 %a, %b
  br i1 %less, label %yes, label %no
yes:
  ret i32 1
no:
  %r = select i1 %less, i32 %x, i32 %y
  ret i32 %r
}
