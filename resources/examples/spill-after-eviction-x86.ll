; RUN: llc -mtriple=i686-linux-gnu -O2 %s
; SHOWS: In crowded, the loop needs more than the seven registers of i686. greedy (its second run on x86) evicts %6 from $ecx and %0 from $esi for the heavier %10 and %11. It then folds the load of %6 into its compare, and spills %0 to %stack.0.

define i32 @crowded(ptr %data, i32 %count) nounwind {
entry:
  %early = load volatile i32, ptr %data
  br label %loop
loop:
  %index = phi i32 [ 0, %entry ], [ %next, %loop ]
  %a = load volatile i32, ptr %data
  %b = load volatile i32, ptr %data
  %c = load volatile i32, ptr %data
  %d = load volatile i32, ptr %data
  store volatile i32 %a, ptr %data
  store volatile i32 %b, ptr %data
  store volatile i32 %c, ptr %data
  store volatile i32 %d, ptr %data
  %next = add i32 %index, 1
  %more = icmp ult i32 %next, %count
  br i1 %more, label %loop, label %exit
exit:
  %result = mul i32 %early, %next
  ret i32 %result
}
