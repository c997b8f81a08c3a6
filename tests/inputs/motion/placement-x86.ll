; RUN: llc -mtriple=x86_64 -O2 %s
; SHOWS: often is taken nine times in ten, so it comes to follow the entry, and seldom goes last.
declare void @first()
declare void @second()

define void @place(i1 %odd) {
entry:
  br i1 %odd, label %seldom, label %often, !prof !0
seldom:
  call void @first()
  br label %done
often:
  call void @second()
  br label %done
done:
  call void @first()
  call void @second()
  ret void
}

!0 = !{!"branch_weights", i32 1, i32 9}
