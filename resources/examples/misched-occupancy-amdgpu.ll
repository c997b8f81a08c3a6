; RUN: llc -mtriple=amdgcn-amd-amdpal -mcpu=gfx900 -O2 %s
; SHOWS: In two_chains, AMDGPU's strategy in machine-scheduler moves the second FLAT_LOAD_DWORD above the V_MUL_LO_U32_e64.

define i32 @two_chains(ptr %p, ptr %q, i32 %k) nounwind {
entry:
  %a = load i32, ptr %p
  %x = mul i32 %a, %k
  %b = load i32, ptr %q
  %y = xor i32 %b, 77
  %z = or i32 %x, %y
  ret i32 %z
}
