; RUN: llc -mtriple=hexagon -O2 -pre-RA-sched=vliw-td %s
; SHOWS: In two_chains, vliw-td inside hexagon-isel picks top-down, and emits both L2_loadri_io before A2_tfrsi and M2_mpyi.

define i32 @two_chains(ptr %p, ptr %q, i32 %k) nounwind {
entry:
  %a = load i32, ptr %p
  %x = mul i32 %a, %k
  %b = load i32, ptr %q
  %y = xor i32 %b, 77
  %z = or i32 %x, %y
  ret i32 %z
}
