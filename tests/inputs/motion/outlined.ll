; RUN: llc -mtriple=aarch64-linux-gnu -O2 %s
; SHOWS: The outliner moves the stores that the two share into a function of its own making.
define void @first(ptr %p) minsize nounwind {
  store volatile i32 11, ptr %p
  store volatile i32 12, ptr %p
  store volatile i32 13, ptr %p
  store volatile i32 14, ptr %p
  ret void
}

define void @second(ptr %p) minsize nounwind {
  store volatile i32 99, ptr %p
  store volatile i32 11, ptr %p
  store volatile i32 12, ptr %p
  store volatile i32 13, ptr %p
  store volatile i32 14, ptr %p
  ret void
}
