; RUN: llc -mtriple=aarch64 -O2 %s
; SHOWS: Only the block with the call needs a frame, so wrapped saves and restores there. In unwrapped both arms call, and the prologue stays in the entry.
declare i32 @work(i32)

define i32 @wrapped(i32 %a) nounwind {
entry:
  %zero = icmp eq i32 %a, 0
  br i1 %zero, label %done, label %call
call:
  %r = call i32 @work(i32 %a)
  %s = add i32 %r, 1
  br label %done
done:
  %result = phi i32 [ %s, %call ], [ %a, %entry ]
  ret i32 %result
}

define i32 @unwrapped(i32 %a) nounwind {
entry:
  %zero = icmp eq i32 %a, 0
  br i1 %zero, label %one, label %other
one:
  %r = call i32 @work(i32 5)
  %s = add i32 %r, 1
  ret i32 %s
other:
  %t = call i32 @work(i32 %a)
  %u = mul i32 %t, %t
  ret i32 %u
}
