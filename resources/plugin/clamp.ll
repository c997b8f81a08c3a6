; RUN: llc -mtriple=x86_64-linux-gnu -O2 %s

declare i32 @measure(i32)

define i32 @clamp(i32 %value) {
entry:
  %small = icmp slt i32 %value, 100
  br i1 %small, label %done, label %large
large:
  %size = call i32 @measure(i32 %value)
  %half = lshr i32 %size, 1
  br label %done
done:
  %result = phi i32 [ %value, %entry ], [ %half, %large ]
  %again = call i32 @measure(i32 %result)
  ret i32 %again
}
