; RUN: llc -mtriple=armv7a-none-eabihf -mcpu=cortex-a9 -O2 -pre-RA-sched=linearize %s
; SHOWS: In uneven, linearize inside arm-isel makes no units and no picks, and emits VDIVS, VADDS, VSQRTS, VNMLSS as it walks the DAG.

define float @uneven(float %a, float %b, float %c, float %d) nounwind {
entry:
  %quot = fdiv float %a, %b
  %sum = fadd float %c, %d
  %root = call float @llvm.sqrt.f32(float %c)
  %prod = fmul float %sum, %root
  %r = fsub float %prod, %quot
  ret float %r
}
