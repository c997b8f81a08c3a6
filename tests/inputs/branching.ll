; A loop and a diamond, small enough for every target.
define i32 @branching(i32 %count, i32 %seed) nounwind {
entry:
  %none = icmp eq i32 %count, 0
  br i1 %none, label %exit, label %loop
loop:
  %index = phi i32 [ 0, %entry ], [ %next, %loop ]
  %sum = phi i32 [ %seed, %entry ], [ %mixed, %loop ]
  %mixed = xor i32 %sum, %index
  %next = add i32 %index, 3
  %more = icmp ult i32 %next, %count
  br i1 %more, label %loop, label %exit
exit:
  %result = phi i32 [ %seed, %entry ], [ %mixed, %loop ]
  ret i32 %result
}
