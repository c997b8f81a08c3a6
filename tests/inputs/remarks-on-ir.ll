; RUN: llc -mtriple=aarch64 -mcpu=neoverse-v2 -O3 %s
; SHOWS: atomic-expand remarks on the loop that it makes of the atomicrmw, and select-optimize on the select that it leaves.
define float @add_atomically(ptr %p, float %x) {
  %old = atomicrmw fadd ptr %p, float %x seq_cst
  ret float %old
}

define i32 @choose(i32 %a, i32 %b, i1 %c) {
  %r = select i1 %c, i32 %a, i32 %b
  ret i32 %r
}
