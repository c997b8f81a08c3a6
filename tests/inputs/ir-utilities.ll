; RUN: llc -mtriple=x86_64-linux-gnu -O2 %s
; Each function makes a pass call one of LLVM's block utilities that no example reaches.

declare void @work(i32)

define void @constant_branch(i32 %value) {
entry:
  br i1 true, label %taken, label %never
taken:
  call void @work(i32 %value)
  ret void
never:
  call void @work(i32 0)
  ret void
}

define i32 @select_both_sides(i1 %which, i32 %a, i32 %b) {
entry:
  %left = udiv i32 %a, 7
  %right = udiv i32 %b, 9
  %chosen = select i1 %which, i32 %left, i32 %right, !prof !0
  ret i32 %chosen
}

define void @dead_phi(i32 %count) {
entry:
  br label %loop
loop:
  %index = phi i32 [ 0, %entry ], [ %next, %loop ]
  %unused = phi i32 [ 1, %entry ], [ %doubled, %loop ]
  %doubled = mul i32 %unused, %count
  call void @work(i32 %index)
  %next = add i32 %index, 1
  %more = icmp ult i32 %next, %count
  br i1 %more, label %loop, label %exit
exit:
  ret void
}

!0 = !{!"branch_weights", i32 2000, i32 1}
