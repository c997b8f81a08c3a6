; RUN: llc -mtriple=mipsel-linux-gnu -mcpu=mips32r2 -O2 %s
; SHOWS: In fetch_add, Mips's pseudo expansion turns ATOMIC_LOAD_ADD_I32_POSTRA into the self-looping bb.1 (LL, ADDu, SC, BEQ) and an exit bb.2, after register allocation (1 -> 3 blocks).

define i32 @fetch_add(ptr %counter, i32 %amount) nounwind {
entry:
  %old = atomicrmw add ptr %counter, i32 %amount monotonic
  ret i32 %old
}
