; RUN: llc -mtriple=aarch64-linux-gnu -O2 -global-isel %s
; SHOWS: The pre-legalizer combiner turns the G_UDIV by 7 into a G_UMULH and shifts. The legalizer lowers that to an s64 G_MUL, which is selected as UMADDLrrr.

define i32 @divide_by_seven(i32 %x) {
  %result = udiv i32 %x, 7
  ret i32 %result
}
