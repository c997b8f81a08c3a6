; RUN: llc -mtriple=s390x-linux-gnu -mcpu=z13 -O2 %s
; SHOWS: In two_chains, SystemZ's strategy in postmisched weighs decoder groups rather than cycles, and keeps the order MS, LHI, X, OR.

define i32 @two_chains(ptr %p, ptr %q, i32 %k) nounwind {
entry:
  %a = load i32, ptr %p
  %x = mul i32 %a, %k
  %b = load i32, ptr %q
  %y = xor i32 %b, 77
  %z = or i32 %x, %y
  ret i32 %z
}
