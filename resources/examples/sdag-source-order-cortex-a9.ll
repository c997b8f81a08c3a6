; RUN: llc -mtriple=armv7a-none-eabihf -mcpu=cortex-a9 -O2 -pre-RA-sched=source %s
; SHOWS: In uneven, the source scheduler inside arm-isel keeps the order of the IR: VDIVS, VADDS, VSQRTS, VNMLSS.

define float @uneven(float %a, float %b, float %c, float %d) nounwind {
entry:
  %quot = fdiv float %a, %b
  %sum = fadd float %c, %d
  %root = call float @llvm.sqrt.f32(float %c)
  %prod = fmul float %sum, %root
  %r = fsub float %prod, %quot
  ret float %r
}
