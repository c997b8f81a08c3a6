; RUN: llc -mtriple=armv7a-none-eabihf -mcpu=cortex-a9 -O2 -pre-RA-sched=list-burr %s
; SHOWS: In uneven, list-burr inside arm-isel emits VADDS, VDIVS, VSQRTS, VNMLSS: it goes by register need, and lets the slow divide start late.

define float @uneven(float %a, float %b, float %c, float %d) nounwind {
entry:
  %quot = fdiv float %a, %b
  %sum = fadd float %c, %d
  %root = call float @llvm.sqrt.f32(float %c)
  %prod = fmul float %sum, %root
  %r = fsub float %prod, %quot
  ret float %r
}
