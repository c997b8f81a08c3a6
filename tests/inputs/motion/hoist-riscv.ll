; RUN: llc -mtriple=riscv32 -O2 %s
; SHOWS: The making of the constant is hoisted out of a loop that runs 20 times in a call.
define void @hoist(ptr %p) {
entry:
  br label %loop
loop:
  store volatile i32 305419896, ptr %p
  %more = load volatile i32, ptr %p
  %again = icmp ne i32 %more, 0
  br i1 %again, label %loop, label %done, !prof !0
done:
  ret void
}

!0 = !{!"branch_weights", i32 19, i32 1}
