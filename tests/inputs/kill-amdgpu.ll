; RUN: llc -mtriple=amdgcn-amd-amdpal -mcpu=gfx900 -O2 %s
; A kill in the middle of a block, which LLVM splits there with MachineBasicBlock::splitAt.
define amdgpu_ps float @discard(float %x, float %y) {
  %keep = fcmp ogt float %x, 0.0
  call void @llvm.amdgcn.kill(i1 %keep)
  %sum = fadd float %x, %y
  ret float %sum
}
