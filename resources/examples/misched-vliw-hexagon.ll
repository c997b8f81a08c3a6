; RUN: llc -mtriple=hexagon -O2 %s
; SHOWS: In two_chains, Hexagon's strategy in machine-scheduler moves the second L2_loadri_io and the A2_tfrsi above the M2_mpyi.

define i32 @two_chains(ptr %p, ptr %q, i32 %k) nounwind {
entry:
  %a = load i32, ptr %p
  %x = mul i32 %a, %k
  %b = load i32, ptr %q
  %y = xor i32 %b, 77
  %z = or i32 %x, %y
  ret i32 %z
}
