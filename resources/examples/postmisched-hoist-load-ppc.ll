; RUN: llc -mtriple=powerpc64le-linux-gnu -mcpu=pwr9 -O2 -enable-misched=false %s
; SHOWS: In two_chains, PowerPC's strategy in postmisched moves the second LWZ above the MULLW.

define i32 @two_chains(ptr %p, ptr %q, i32 %k) nounwind {
entry:
  %a = load i32, ptr %p
  %x = mul i32 %a, %k
  %b = load i32, ptr %q
  %y = xor i32 %b, 77
  %z = or i32 %x, %y
  ret i32 %z
}
