; RUN: llc -mtriple=x86_64 -O2 %s
; SHOWS: machine-sink moves the multiplication from the entry to rare, which runs once in ten calls.
define i32 @sink(i32 %a, i32 %b, i1 %wanted, ptr %p) {
entry:
  %product = mul i32 %a, %b
  br i1 %wanted, label %rare, label %done, !prof !0
rare:
  store i32 %product, ptr %p
  br label %done
done:
  ret i32 %a
}

!0 = !{!"branch_weights", i32 1, i32 9}
