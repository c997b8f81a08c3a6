; RUN: llc -mtriple=x86_64-linux-gnu -O2 %s
; SHOWS: In take_back, the XOR32rr would clobber the EFLAGS that the picked CMOV32rr SU(9) needs, so the scheduler inside x86-isel takes that pick back and puts the XOR below it. No compare is cloned: two icmps give two SUB32rr.

define i32 @take_back(i32 %a, i32 %b, i32 %x) nounwind {
entry:
  %first = icmp slt i32 %b, %a
  %second = icmp slt i32 %x, %a
  %low = select i1 %second, i32 %b, i32 %a
  %mixed = xor i32 %x, %low
  %high = select i1 %second, i32 %low, i32 %b
  %r = select i1 %first, i32 %mixed, i32 %high
  ret i32 %r
}
