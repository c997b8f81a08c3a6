; RUN: llc -mtriple=powerpc64le %s -o -
; The one floating-point type that is expanded.
define i32 @pairs(ptr %p, ppc_fp128 %a, ppc_fp128 %b) {
  %sum = fadd ppc_fp128 %a, %b
  store ppc_fp128 %sum, ptr %p
  %less = fcmp olt ppc_fp128 %sum, %b
  br i1 %less, label %yes, label %no
yes:
  ret i32 3
no:
  store i32 0, ptr %p
  ret i32 4
}
